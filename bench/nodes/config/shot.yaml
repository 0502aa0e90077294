actor:
  Shot:
    params: {speed: 1.0}
    model: {shape: sphere}
    position: = vec3(0, 1, -speed * age)
    rotation: = vec3(0, 0, 90 * age)
