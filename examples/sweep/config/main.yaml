# A ball thrown through air. Which angle carries it furthest?
scene:
  Main:
    background: "#87b5e0"
    symbols:
      sink: = 9.81 / drag # How fast it would fall in the end.
      glide: = (1 - exp(-drag * time)) / drag
      reach: = speed * cos(radians(angle)) * glide
      height: = (speed * sin(radians(angle)) + sink) * glide - sink * time
      landed: = height < 0
    children:
      side: {position: [28, 10, 40], camera: {look_at: [28, 8, 0]}}
      chase:
        position: = vec3(reach - 8, height + 3, 3)
        rotation: [-20, -70, 0]
        camera: {}
      ground:
        position: [28, -1, 0]
        scale: [80, 1, 30]
        model: {shape: plane, material: {color: "#5a8f4a"}}
      ball:
        position: = vec3(reach, max(height, 0), 0)
        scale: 2
        model: {shape: sphere, material: {color: "#e04030"}}
