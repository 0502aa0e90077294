# One yard, lit in each of the ways that bench/light.c times.
scene:
  Main:
    children:
      camera: {position: [0, 14, 12], camera: {look_at: [0, 0, 0]}}
      sun: {rotation: [-40, 30, 0], light: {}}
      floor: {model: {shape: plane}, scale: 200}
      box:
        repeat: 100
        position: = vec3((index % 10 - 4.5) * 3, 0.5, (floor(index / 10) - 4.5) * 3)
        model: {shape: box}
  Sky: {use: Main, sky: {}, fog: {}}
  StillShadows:
    use: Main
    children: {sun: {light: {shadows: true}}}
  MovingShadows:
    use: StillShadows
    children: {box: {rotation: '= vec3(0, time * 90, 0)'}}
  Lamps:
    use: Main
    children:
      lamp:
        repeat: 63
        position: = vec3((index % 9 - 4) * 3, 1, (floor(index / 9) - 4) * 3)
        light: {type: point, range: 2.5}
  EndlessLamps:
    use: Lamps
    children: {lamp: {light: {range: 0}}}
