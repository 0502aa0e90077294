ground:
  Maze:
    rows: |
      #####################
      #P..c.#.......#..c..#
      #.###.#.#####.#.###.#
      #.#c..#...r.#...#.r.#
      #.#.#######.#####.#.#
      #.#.....G.........#c#
      #.#####.#,,,,,#.###.#
      #...c.#.#,~~~,#...#.#
      ###.#.#.#,~~~,###.#.#
      #.r.#...#,,,r,....#H#
      #####################
    legend:
      "#":
        wall: {material: {color: "#9a8f80"}}
        height: 0.8
        cases:
          - {same: n, other: [e, s, w], model: {material: {color: "#b5694a"}}}
      .:
        floor: {material: {color: "#d9cdb4"}}
        cases:
          - {chance: 0.3, model: {material: {color: "#cfc2a6"}}}
      ",":
        floor: {material: {color: "#79a84e"}}
        edge: {material: {color: "#56534d"}}
      "~":
        floor: {material: {color: "#3f86c4", roughness: 0.1}}
        solid: true
      P: {start: /player}
      c: Coin
      r: Rat
      G: Guard
      H: Hound

behavior:
  Guard:
    first:
      - {follow: {target: /player, within: 4, sight: true}, speed: 2.5}
      - {patrol: {points: [[-4, 0, 0], [8, 0, 0]], pause: 1}, speed: 1.2}

actor:
  Coin:
    position: = vec3(0, 0.4 + sin(time * 3) * 0.1, 0)
    scale: 0.3
    model: {shape: sphere, material: {color: "#ffc930", emissive: "#664400"}}
  Walker:
    params: {coat: "#ffffff"}
    children:
      trunk:
        position: [0, 0.35, 0]
        scale: [0.5, 0.7, 0.5]
        model: {shape: capsule, material: {color: = coat}}
      nose:
        position: [0, 0.5, -0.3]
        rotation: [-90, 0, 0]
        scale: 0.25
        model: {shape: cone, material: {color: "#222222"}}
  Rat:
    use: Walker
    with: {coat: "#7d6ea8"}
    scale: 0.6
    behavior: {wander: 3, speed: 1, radius: 0.25}
  Guard:
    use: Walker
    with: {coat: "= if(doing == 'follow', '#ff3020', '#e08a20')"}
    behavior: Guard
  Hound:
    use: Walker
    with: {coat: "#a01818"}
    behavior: {follow: /player}

scene:
  Main:
    background: "#20242c"
    children:
      camera: {position: [10, 14, 12], camera: {look_at: [10, 0, 5.5], fov: 50}}
      sun: {rotation: [-60, 30, 0], light: {type: directional, shadows: true}}
      level: {ground: Maze}
      player:
        use: Walker
        with: {coat: "#2a7de1"}
        character:
          size: [0.5, 0.7, 0.5]
          offset: [0, 0.35, 0]
          step_height: 0.1
          walk: = vec3(move_x, 0, move_z) * 4
          turn_speed: 720
