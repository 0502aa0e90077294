material:
  Wood: {color: "#9a6b43", roughness: 0.9}
  Canvas: {color: "#fffaf0", roughness: 1, double_sided: true}
  Stone: {color: "#a8a398", roughness: 1}
  Heath: {color: "#4d6b4a", roughness: 1}
  Iron: {color: "#3a3f47", metallic: 1, roughness: 0.4}
  Glass: {color: "#2f4257", roughness: 0.1, emissive: "#ffc070"}
  Masonry:
    use: Stone
    texture: {file: textures/stones.png, scale: [16, 1]}
    normal_map: {file: textures/stones-normals.png, scale: [16, 1]}
  Haze:
    shading: unlit
    alpha: blend
    color: = rgba(1, 0.94, 0.75, 0.3 + 0.3 * night)
    shader: shaders/beam.glsl
  Sea:
    color: "#17526b"
    roughness: 0.12
    shader:
      file: shaders/water.glsl
      uniforms:
        phase: = time * 0.35 % tau
        choppiness: = 0.015 + 0.015 * wind
        shallows: "#2f7f8c"

effect:
  Smoke:
    warm_up: 5
    rate: 16
    lifespan: = mix(3, 4.5, chance)
    speed: 0.7
    spread: 12
    wind: = vec3(wind * 0.7, 0.4, 0)
    drag: 1
    sway: = vec3(noise(age, serial) - 0.5, noise(age, -serial) - 0.5, 0) * life
    size: = 0.2 + 1.1 * life
    color: = mix(rgba(1, 0.94, 0.9, 0.3), rgba(0.3, 0.34, 0.45, 0.3), night) * rgba(1, 1, 1, (1 - life) ^ 2)
