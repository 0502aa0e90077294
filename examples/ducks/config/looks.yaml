# How things look: built-in shapes, with few sides so that software rendering keeps up.
material:
  Paint: {shading: vertex}

model:
  Block:
    params: {tint: "#ffffff"}
    shape: box
    material: {use: Paint, color: = tint}
  Ball: {use: Block, shape: sphere, segments: 12}

actor:
  Box:
    params: {tint: "#ffffff"}
    model: {shape: box, material: {use: Paint, color: = tint}}
  Ball: {use: Box, model: {shape: sphere, segments: 12}}
  Bud: {use: Box, model: {shape: sphere, segments: 6}}
  Cone: {use: Box, model: {shape: cone, segments: 8}}
  Disc: {use: Box, model: {shape: cylinder, segments: 32}}
  Shadow:
    visible: = !shadows
    position: [0, 0.05, 0]
    model: {shape: cylinder, segments: 12, material: {color: "#10301030", shading: unlit}}
  Eye:
    use: Bud
    with: {tint: "#1a1a22"}
    scale: 0.1

  Looks/Duck:
    params: {down: "#ffffff"}
    children:
      shadow: {use: Shadow, scale: [0.95, 0.01, 1.15]}
      waddle:
        rotation: = vec3(0, 0, sin(time * 16) * min(pace, 3) * 4)
        position: = vec3(0, abs(sin(time * 16)) * min(pace, 3) * 0.03, 0)
        children:
          trunk: {use: Ball, with: {tint: = down}, position: [0, 0.38, 0.05], scale: [0.8, 0.68, 1]}
          tail: {use: Cone, with: {tint: = down}, position: [0, 0.6, 0.55], rotation: [55, 0, 0], scale: 0.4}
          head: {use: Ball, with: {tint: = down}, position: [0, 0.92, -0.28], scale: 0.54}
          beak: {use: Ball, with: {tint: "#ff8c1a"}, position: [0, 0.87, -0.58], scale: [0.3, 0.12, 0.36]}
          eye: {use: Eye, repeat: 2, position: "= vec3(index * 0.36 - 0.18, 1.02, -0.44)"}
          wing:
            use: Ball
            with: {tint: = down * 0.92}
            repeat: 2
            position: = vec3(index * 0.74 - 0.37, 0.44, 0.1)
            scale: [0.18, 0.4, 0.62]
  Looks/Duckling: {use: Looks/Duck, with: {down: "#ffd93b"}, scale: 0.58}

  Looks/Fox:
    symbols: {fur: '= if(scared, "#f5c9a0", "#e8621e")'}
    children:
      shadow: {use: Shadow, scale: [0.8, 0.01, 1.5]}
      trunk: {use: Ball, with: {tint: = fur}, position: [0, 0.5, 0.1], scale: [0.58, 0.55, 1.1]}
      head: {use: Ball, with: {tint: = fur}, position: [0, 0.78, -0.45], scale: [0.6, 0.5, 0.52]}
      snout: {use: Cone, position: [0, 0.7, -0.8], rotation: [-90, 0, 0], scale: [0.34, 0.42, 0.26]}
      nose: {use: Eye, position: [0, 0.7, -1]}
      eye: {use: Eye, repeat: 2, position: "= vec3(index * 0.3 - 0.15, 0.88, -0.65)"}
      ear: {use: Cone, with: {tint: "#5a2a14"}, repeat: 2, position: "= vec3(index * 0.38 - 0.19, 1.12, -0.42)", scale: [0.24, 0.34, 0.16]}
      leg:
        use: Box
        with: {tint: "#5a2a14"}
        repeat: 4
        position: = vec3(index % 2 * 0.36 - 0.18, 0.16, floor(index / 2) * 0.6 - 0.2)
        rotation: = vec3(sin(time * 14 + index * 2.5) * min(pace, 3) * 14, 0, 0)
        scale: [0.12, 0.36, 0.12]
      tail:
        position: [0, 0.6, 0.55]
        rotation: = vec3(if(scared, 20, -25), sin(time * 6) * 20, 0)
        children:
          brush: {use: Ball, with: {tint: = fur}, position: [0, 0, 0.35], scale: [0.38, 0.38, 0.8]}
          tip: {use: Ball, position: [0, 0, 0.68], scale: [0.26, 0.26, 0.36]}

  Looks/Hedge:
    symbols: {luck: '= random(node("..").position.x, node("..").position.z)'}
    children:
      bush:
        use: Ball
        with: {tint: "= hsv(0.31 + luck * 0.04, 0.66, 0.5 + luck * 0.1)"}
        position: [0, 0.3, 0]
        rotation: = vec3(0, luck * 360, 0)
        scale: = vec3(2, 1.5 + luck * 0.4, 2)
  Looks/Tree:
    use: Looks/Hedge
    children:
      bush: {with: {tint: "= hsv(0.2 + luck * 0.08, 0.7, 0.72)"}, position: [0, 1.9, 0], scale: [2.1, 1.8, 2.1]}
      trunk: {use: Cone, with: {tint: "#7a5232"}, position: [0, 1.2, 0], scale: [1, 2.4, 1]}
      apple:
        use: Bud
        with: {tint: "#e8402e"}
        repeat: 5
        position: = vec3(cos(index * 1.3 + luck * 6) * 0.85, 2.3 + index % 2 * 0.15, sin(index * 1.3 + luck * 6) * 0.85)
        scale: 0.26
  Looks/Flowers:
    children:
      bloom:
        use: Bud
        with: {tint: '= if(index % 2 == 0, "#ffffff", "#ffb3d9")'}
        repeat: 5
        position: = vec3(cos(index * 2.4), 0.1, sin(index * 2.4)) * (0.3 + index * 0.13)
        scale: [0.2, 0.12, 0.2]

  Looks/Pond:
    children:
      bank: {use: Disc, with: {tint: "#ecd69c"}, scale: [5, 0.02, 5]}
      water: {use: Disc, with: {tint: "#4fb0e0"}, scale: [4.4, 0.04, 4.4]}
      deep: {use: Disc, with: {tint: "#3f9fd6"}, scale: "= vec3(3 + sin(time) * 0.2, 0.06, 3 + sin(time) * 0.2)"}
      reed:
        use: Cone
        with: {tint: "#3f7d35"}
        repeat: 9
        position: = vec3(cos(3.3 + index * 0.2) * 2.3, 0.4, sin(3.3 + index * 0.2) * 2.3)
        rotation: = vec3(0, 0, sin(time * 2 + index) * 6)
        scale: = vec3(0.16, 0.8 + random(index) * 0.7, 0.16)

  Looks/Berry:
    children:
      fruit: {use: Ball, with: {tint: "#e62e4d"}, scale: [0.4, 0.46, 0.4]}
      leaf: {use: Cone, with: {tint: "#2f7d32"}, position: [0, 0.26, 0], scale: [0.3, 0.14, 0.3]}
  Looks/Clover:
    children:
      leaf: {use: Ball, with: {tint: "#12e08a"}, repeat: 4, position: "= vec3(cos(index * pi / 2), 0, sin(index * pi / 2)) * 0.26", scale: [0.4, 0.12, 0.4]}
  Looks/Key:
    children:
      bow: {use: Ball, with: {tint: "#ffc820"}, position: [-0.35, 0, 0], scale: [0.5, 0.16, 0.5]}
      shank: {use: Box, with: {tint: "#ffc820"}, position: [0.2, 0, 0], scale: [0.8, 0.12, 0.14]}
      bit: {use: Box, with: {tint: "#ffc820"}, position: [0.48, 0, 0.16], scale: [0.22, 0.12, 0.26]}
  Looks/Gate:
    position: [-0.7, 0, 0]
    children:
      rail: {use: Box, repeat: 2, position: "= vec3(0.7, 0.35 + index * 0.5, 0)", scale: [1.5, 0.12, 0.08]}
      pale: {use: Box, repeat: 4, position: "= vec3(0.1 + index * 0.4, 0.6, 0.05)", scale: [0.2, 1.2, 0.08]}

  Compass:
    components: {Compass: {otherwise: /pond}}
    position: = node("/duck").position
    children:
      arm:
        visible: = length(way) > 5 && outcome == "playing"
        rotation: = vec3(0, degrees(atan2(-way.x, -way.z)), 0)
        children:
          arrow:
            use: Cone
            with: {tint: '= if(at_home + in_row < ducklings, "#ffe45c", "#4fc8ff")'}
            position: [0, 0.15, -1.4]
            rotation: [-90, 0, 0]
            scale: [0.45, 0.5, 0.05]

  # Behind the title menu.
  Looks/Parade:
    symbols: {pace: 0.6, scared: false}
    children:
      grass: {use: Disc, with: {tint: "#8cc653"}, position: [0, -0.01, 0], scale: [26, 0.01, 14]}
      pond: Looks/Pond
      swimmer:
        repeat: 7
        symbols: {angle: "= time * 0.5 - index * 0.6 - min(index, 1) * 0.25"}
        position: = vec3(cos(angle), 0, sin(angle)) * 1.6
        rotation: = vec3(0, 180 - degrees(angle), 0)
        children:
          look: {use: '= if(index == 0, "Looks/Duck", "Looks/Duckling")'}
      fox: {use: Looks/Fox, position: [1.6, 0, -4], rotation: [0, 150, 0]}
      hedge:
        repeat: 17
        position: = vec3(index * 1.5 - 14, 0, -5.5 - random(index))
        children:
          look: {use: '= if(index % 3 == 1, "Looks/Tree", "Looks/Hedge")'}
      flowers: {use: Looks/Flowers, repeat: 12, position: "= vec3(cos(index * 2.4) * 4 - 1, 0, sin(index * 2.4) * 3.4)"}
