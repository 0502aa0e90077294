material:
  Gold: {color: "#ffd83d", roughness: 0.35}
  Ink: {color: "#232838"}

actor:
  Player:
    components: {Player: {speed: 5}}
    rotation: [0, 180, 0]
    children:
      shadow: Shadow
      body:
        model: {shape: sphere, material: {color: "#f2544b"}}
        position: = vec3(0, 0.5 + abs(sin(time * 6)) * if(won, 1, 0.08), 0)
        children:
          eye:
            repeat: 2
            model: {shape: sphere}
            position: = vec3(index * 0.36 - 0.18, 0.22, -0.34)
            scale: 0.3
            children:
              pupil: {model: {shape: sphere, material: Ink}, position: [0, 0.14, -0.28], scale: 0.5}

  Coin:
    components: {Coin: {}}
    children:
      shadow: {use: Shadow, scale: [0.6, 0.01, 0.6]}
      disc:
        model: {shape: cylinder, material: Gold}
        position: = vec3(0, 0.65 + sin(time * 3) * 0.1, 0)
        rotation: = vec3(90, time * 140, 0)
        scale: [0.75, 0.12, 0.75]

  Shadow:
    model: {shape: cylinder, material: {color: "#10301040", shading: unlit}}
    position: [0, 0.01, 0]
    scale: [1, 0.01, 1]

  Tree:
    children:
      shadow: {use: Shadow, scale: [1.5, 0.01, 1.5]}
      trunk: {model: {shape: cylinder, material: {color: "#8a5a3a"}}, scale: [0.25, 1.2, 0.25]}
      leaves:
        repeat: 3
        model: {shape: cone, material: {color: '= hsv(0.4 - index * 0.02, 0.7, 0.5 + index * 0.07)', roughness: 1}}
        position: = vec3(0, 1.05 + index * 0.5, 0)
        scale: = vec3(1.4, 1.1, 1.4) * (1 - index * 0.22)

  Island:
    children:
      ring:
        repeat: 4
        doc: Grass, sand, foam and shallows, each a little wider and lower.
        model:
          shape: cylinder
          material:
            roughness: 1
            color: '= if(index == 0, "#74bd52", if(index == 1, "#ecd69c", if(index == 2, "#e4f5f7", "#58b7d6")))'
        symbols: {width: '= 14.4 + index * 1.1 + if(index < 2, 0, sin(time * 1.3 - index) * 0.25 - 0.5)'}
        position: = vec3(0, -0.15 - min(index, 1) * 0.1 - index * 0.03, 0)
        scale: = vec3(width, if(index == 0, 0.3, 0.02), width)
      tree:
        repeat: 9
        use: Tree
        symbols: {angle: = 2.9 + index * 0.45}
        position: = vec3(cos(angle), 0, sin(angle)) * 6.5
        scale: = 0.7 + random(index) * 0.45
      flower:
        repeat: 70
        model: {shape: sphere, material: {color: '= if(index % 3 == 0, "#ffb3d1", "#ffffff")'}}
        position: = vec3(cos(index * 2.4), 0, sin(index * 2.4)) * sqrt(random(index, 1)) * 6.8
        scale: 0.12

  Confetti:
    children:
      piece:
        repeat: 400
        model: {shape: box, material: {color: '= hsv(random(index), 0.7, 1)', shading: unlit}}
        position: '= vec3(random(index, 1) * 16 - 8, 10 - (time * 2.5 + random(index, 2) * 10) % 11, random(index, 3) * 14 - 7)'
        rotation: = vec3(time * 200, index * 40, time * 130 + index * 20)
        scale: [0.2, 0.02, 0.13]
