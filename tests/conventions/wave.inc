// The one wave that every shader in this folder draws, each in its own convention. y is up.
#define THETA(x, z, t) (0.4 * (x) + 0.3 * (z) + (t))
#define HEIGHT(x, z, t) (1.5 * sin(THETA(x, z, t)))
#define NORMAL(x, z, t) (vec3(0.0, 1.0, 0.0) - 1.5 * cos(THETA(x, z, t)) * vec3(0.4, 0.0, 0.3))
