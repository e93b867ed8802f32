#version 330 core
// CHALLENGE own-sea. Write a whole shader for a sum of Gerstner waves, with its normal.
// The lesson of the same name lists what the program gives and expects. Keep this comment, so that `check` knows the file.

void main() {
}
