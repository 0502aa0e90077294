scene:
  Main:
    children:
      floor: {position: [0, -0.5, 0], body: {type: static, size: [100, 1, 100]}}
      box:
        repeat: 1000
        model: {shape: box}
        body: {spin_drag: 0}
        position: = vec3(index % 10 * 1.5 + floor(index / 100) * 0.3, 1 + floor(index / 100) * 1.5, floor(index / 10) % 10 * 1.5)
