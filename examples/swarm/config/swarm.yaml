# 100 groups of cubes in four colours, about half of them in view. `make bench` times this scene.
actor:
  Cube:
    params:
      Color: {paths: [model.material.color]}
      slot: 0
    model: {shape: box, material: {shading: vertex}}
    symbols:
      j: = index * 4 + slot
      id: = group:index * cubes / 100 + j
      x: = 2 * (j % side) - side + 1
      z: = 2 * floor(j / side) - side + 1
      speed: = 1 + 2 * random(id, 0)
      phase: = tau * random(id, 1)
      amp: = 0.5 + random(id, 2)
      spin: = 0.5 + random(id, 3)
    position: = vec3(x, sin(t * speed + phase) * amp, z)
    rotation: = vec3(0, degrees(t * spin + phase), 0)

scene:
  Moving:
    symbols:
      t: = time
    children:
      camera:
        position: = vec3(0, 7.4 * side, 7.4 * side)
        camera:
          fov: 45
          near: 1
          far: = 40 * side
          look_at: = vec3(0, 0, side)
      sun: {rotation: [-53, 37, 0], light: {type: directional}}
      group:
        repeat: 100
        position: = vec3(index % 10 - 4.5, 0, floor(index / 10) - 4.5) * 2 * side
        children:
          red: {use: Cube, repeat: = cubes / 400, with: {slot: 0, Color: "#ff3333"}}
          green: {use: Cube, repeat: = cubes / 400, with: {slot: 1, Color: "#33ff33"}}
          blue: {use: Cube, repeat: = cubes / 400, with: {slot: 2, Color: "#4d66ff"}}
          yellow: {use: Cube, repeat: = cubes / 400, with: {slot: 3, Color: "#ffff33"}}
  Still:
    use: Moving
    symbols: {t: 0}
