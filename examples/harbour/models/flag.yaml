# Every flag in the harbour is this one model, with its own Texture.
kind: model
params:
  Texture: {paths: [material.texture]}
shape: plane
segments: 10
material:
  texture: textures/plain.png
  double_sided: true
  roughness: 1
  shader: {file: shaders/cloth.glsl, reach: 0.07, uniforms: {phase: = time * 6 % tau}}
