# Laid over examples/swarm: the same cubes, set moving in other ways.
actor:
  Driven:
    use: Cube
    position: null
    rotation: null
    components:
      Bob: {x: = x, z: = z, speed: = speed, phase: = phase, amp: = amp, spin: = spin}

scene:
  # Every hundredth cube moves, all over the scene. Those are all red.
  Few:
    use: Still
    children:
      group:
        children:
          red:
            repeat: = cubes / 400 - ceil(cubes / 10000)
            symbols: {j: = 4 * (index + floor(index / 24) + 1)}
          restless:
            use: Cube
            repeat: = ceil(cubes / 10000)
            with: {Color: "#ff3333"}
            symbols: {j: = 100 * index, t: = time}

  Component:
    use: Still
    children:
      group:
        children:
          red: {use: Driven, repeat: = cubes / 400, with: {slot: 0, Color: "#ff3333"}}
          green: {use: Driven, repeat: = cubes / 400, with: {slot: 1, Color: "#33ff33"}}
          blue: {use: Driven, repeat: = cubes / 400, with: {slot: 2, Color: "#4d66ff"}}
          yellow: {use: Driven, repeat: = cubes / 400, with: {slot: 3, Color: "#ffff33"}}
