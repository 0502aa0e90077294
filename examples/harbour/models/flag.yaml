# Every flag in the harbour is this one model, with its own Texture.
kind: model
params:
  Texture: {paths: [material.texture]}
shape: plane
material: {texture: textures/plain.png, double_sided: true, roughness: 1}
