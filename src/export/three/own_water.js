// Your shaders on a three.js mesh. They get the same uniforms and attributes as in gems-water.

import * as THREE from "three";

// The plane. PLACEMENT acts on its vertices before the shader does, and the shader gets MODEL.
const VERTICES = 150;
const LENGTH = 60;
const PLACEMENT = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const MODEL = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** @type {Record<string, string>} For each input of the vertex shader: the attribute of three.js that it reads. */
const ATTRIBUTES = {};

/** @type {Record<string, unknown>} */
const UNIFORMS = {};

/** @type {Record<string, string>} The image of each sampler2D, as a data URL. */
const IMAGES = {};

/** Add `mesh` to your scene, and call `update` in every frame. */
export function createWater() {
  const geometry = createPlane().applyMatrix4(new THREE.Matrix4().fromArray(PLACEMENT));
  for (const [input, attribute] of Object.entries(ATTRIBUTES))
    geometry.setAttribute(input, geometry.attributes[attribute]);

  /** @type {Record<string, THREE.IUniform>} */
  const uniforms = {};
  const material = new THREE.RawShaderMaterial({ glslVersion: THREE.GLSL3, vertexShader, fragmentShader, uniforms });
  material.side = THREE.DoubleSide;
  for (const [name, value] of Object.entries(UNIFORMS)) uniforms[name] = { value };
  for (const [name, image] of Object.entries(IMAGES)) {
    const value = new THREE.TextureLoader().load(image);
    value.wrapS = value.wrapT = THREE.MirroredRepeatWrapping;
    uniforms[name] = { value };
  }

  const mesh = new THREE.Mesh(geometry, material);
  mesh.applyMatrix4(new THREE.Matrix4().fromArray(MODEL));
  mesh.frustumCulled = false; // three.js cannot know how far the shader moves the vertices

  let time = 0;
  mesh.onBeforeRender = (_renderer, _scene, camera) => {
    const inputs = {
      projection: camera.projectionMatrix,
      view: camera.matrixWorldInverse,
      model: mesh.matrixWorld,
      viewProjection: camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
      eye: camera.getWorldPosition(new THREE.Vector3()),
      iTime: time,
    };
    for (const [name, value] of Object.entries(inputs)) {
      if (!(name in UNIFORMS)) uniforms[name] = { value };
    }
    material.uniformsNeedUpdate = true;
  };

  /** @param {number} seconds */
  function update(seconds) {
    time = seconds;
  }
  return { mesh, update };
}

/** RenderPlane's grid, with its vertices in the same order: centred in x, and from z = 0 to -LENGTH. */
function createPlane() {
  const plane = new THREE.PlaneGeometry(1, 1, VERTICES - 1, VERTICES - 1);
  const { position, normal, uv } = plane.attributes;
  for (let i = 0; i < position.count; i++) {
    const u = (i % VERTICES) / (VERTICES - 1);
    const v = Math.floor(i / VERTICES) / (VERTICES - 1);
    position.setXYZ(i, LENGTH * (u - 0.5), 0, -LENGTH * v);
    normal.setXYZ(i, 0, 1, 0);
    uv.setXY(i, u, v);
  }
  plane.index?.array.reverse(); // counter-clockwise from above
  return plane;
}

const vertexShader = /* glsl */ ``;

const fragmentShader = /* glsl */ ``;
