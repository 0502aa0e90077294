# The maps. Change one while you play, and it changes round you.
ground:
  Farm:
    tile_size: 1.5
    legend:
      .:
        priority: 1
        floor: {use: Block, with: {tint: "#8cc653"}}
        cases: [{chance: 0.35, model: {use: Block, with: {tint: "#85bf4d"}}}]
      ":":
        priority: 1
        floor: {use: Block, with: {tint: "#e0c58a"}}
        cases: [{chance: 0.35, model: {use: Block, with: {tint: "#d9bd80"}}}]
      "=":
        floor: {use: Block, with: {tint: "#b5834f"}}
        edge: {use: Block, with: {tint: "#8a5d35"}}
      "~":
        priority: -1
        floor: {use: Block, with: {tint: "#4fb0e0"}}
        solid: true
        height: 3
      "#":
        wall: {use: Block, with: {tint: "#3f8437"}}
        height: 0.5
        place: Looks/Hedge
      T: {like: "#", place: Looks/Tree}
      "*": {like: ., place: Looks/Flowers}
      D: {start: /duck}
      O: {start: /pond}
      d: Duckling
      b: {like: ., place: Berry}
      c: Crate
      p: {like: ., place: Pumpkin}
      +: Clover
      K: Key
      G: Gate
      f: Fox
      F: {place: {use: Fox, with: {chase: 4.4, Rounds: {patrol: [[-7.5, 0, 0], [7.5, 0, 0]], speed: 2.6}}}}

  Meadow:
    use: Farm
    rows: |
      T###T#####T###~~###T####T
      #.*...#....*..~~.....*.d#
      #.d.b.#.b.b.b.~~.b.##...#
      #..*..#...f...~~...#T.b.#
      T.....T.:::::.==::......T
      ##cc###.:.##T.~~.:..f...#
      #.......:..*..~~.:...p..#
      #.*.b.b.:..d..~~.:.T##.##
      T.......:.p...~~.:.#.b.d#
      #.....*.:.....~~.:.#+..*#
      #..O..D::::::.==::.####.T
      #.......*.b.b.~~..b.b...#
      #*...d......*.~~.*...d..#
      T####T####T###~~##T#####T

  Orchard:
    use: Farm
    rows: |
      T###T####T####T####T####T###T
      #d.b.b.#.*...b.b.b...*.#..d.#
      #.T..T.#..T..T.d.T..T..#.b..#
      #...f..c.......F.......c....#
      T.T..T.c.p.T..p..T...p.c....T
      #+..d..#.......*.......#.b.d#
      ####T#########G#######T######
      #.*..b..#...:::::...#...b..K#
      #.d..T..#.p.:.F.:.p.#.f.T#..#
      T..f....:::::...:::::.....b.T
      #.b..*..#.b.:::::.b.#..p..d.#
      ~~~~=~~~~~~~~~=~~~~~~~~~=~~~~
      #...:..*..b.b.:.b.b..*..:...#
      #.b.:::::::::::::::::::::.b.#
      T..##T..p.....D.....p..T##..T
      #.d.c..*...........*...c..d.#
      #.*.c.....*...O...*....c..+.#
      #...#..................#....#
      T###T####T#########T###T####T

scene:
  Level:
    params: {seconds: 90, title: Level}
    components: {Level: {seconds: = seconds}}
    symbols:
      this_level: Meadow
      last_level: false
      gate_open: false
      dusk: = 1 - smoothstep(0, 0.45, daylight)
    background: = mix("#5f9c3e", "#1d3040", dusk)
    ambient: = mix("#a4b0c4", "#4a5490", dusk)
    sound: Music
    style: Theme
    children:
      camera:
        camera: {fov: 36, near: 5, far: 60}
        follow: {target: ../duck, offset: [0, 15, 13], aim: [0, 0, -0.5], lag: 0.25}
      sun:
        rotation: = vec3(-25 - 30 * daylight, 35, 0)
        light:
          color: = mix("#fff3d6", "#ff8a50", dusk)
          intensity: = 0.75 - dusk * 0.4
          shadows: = shadows
          shadow_distance: 34
      farm: {}
      pond: Pond
      duck: Duck
      compass: Compass
      display: Display
      pause: PauseMenu
      ending: Ending
    on:
      start:
        - set: {score_at_start: = score}
        - send: {event: notice, with: {message: = title}}
      row_home:
        - sound: sounds/chime.ogg
        - effect: {name: Splash, at: = node("/pond").position}
        - send: {event: notice, with: {message: '= str(length) + " in a row!  +" + str(points)'}}

  Meadow:
    use: Level
    with: {title: Lead your ducklings to the pond, seconds: 90}
    children: {farm: {ground: Meadow}}

  Orchard:
    use: Level
    with: {title: Some are shut in the orchard, seconds: 180}
    symbols: {this_level: Orchard, last_level: true}
    children: {farm: {ground: Orchard}}

sound:
  Music: {use: sounds/music.ogg, loop: true, group: music, fade: 0.5, during_pause: true}
