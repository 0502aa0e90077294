scene:
  Main:
    sky:
      zenith: '= mix("#3566b0", "#0a1330", night)'
      horizon: '= mix("#ffc59a", "#33406b", night)'
      ground: '= mix("#34505e", "#0a121c", night)'
    fog: {start: 18, distance: 190}
    children:
      camera:
        position: = vec3(3 + sin(time * 0.1) * 2, 3.1, 15.5)
        camera: {fov: 40, look_at: [0, 2.5, -2]}
      sun:
        rotation: [-17, 62, 0]
        light:
          type: directional
          color: '= mix("#ffd2a0", "#8fa8ff", night)'
          intensity: = mix(1.5, 0.15, night)
          shadows: true
          shadow_distance: 45
      sea: {model: {shape: plane, material: Sea, casts_shadows: false}, scale: 1200}
      hill:
        repeat: 9
        model: {shape: sphere, material: Heath}
        position: = vec3(index * 9 - 78 + 5 * random(index), -1, -62 - 16 * random(index, 1))
        scale: = vec3(34, (26 - index * 2.2) * (0.7 + 0.5 * random(index, 2)), 22)

      quay:
        position: [-7, 0.7, -8]
        children:
          wall: {model: {shape: box, material: Masonry}, position: [-2, -0.6, 0], scale: [22, 1.2, 6]}
          lantern: {repeat: 5, use: Props/Lantern, position: '= vec3(index * 3.9 - 7, 0, 1.2)'}
          house:
            repeat: 9
            use: Props/House
            with:
              paint: '= hsv(if(index % 3 == 1, 0.56, 0.15 * random(index, 4)), 0.22 + 0.3 * random(index, 5), 0.92)'
              height: = 2 + 1.5 * random(index)
              cold: = index % 3 != 1
            position: = vec3(index * 2.05 - 9.5, 0, -1.2)
          flags:
            repeat: 6
            use: Props/Flagpole
            with:
              speed: = 1.5 + index / 4
              Texture: = if(index % 3 == 0, "textures/checks.png", if(index % 3 == 1, "textures/cross.png", "textures/halves.png"))
            position: = vec3(index * 2.6 - 5, 0, 2.6)

      pier:
        position: [-5.2, 0.6, -4.8]
        children:
          plank:
            repeat: 26
            model: {shape: box, material: {use: Wood, color: '= mix("#96683f", "#b98c5e", random(index))'}}
            position: = vec3(0, 0, index * 0.4)
            scale: [1.8, 0.08, 0.36]
          post:
            repeat: 10
            model: {shape: cylinder, material: Wood}
            position: = vec3((index % 2 - 0.5) * 1.9, -0.2, floor(index / 2) * 2.4 + 0.4)
            scale: [0.2, 1.2, 0.2]

      lighthouse: {use: Props/Lighthouse, position: [8.5, 0, -10]}
      dawn: {use: Props/Boat, with: {x: -2.4, z: 3.2, heading: 62, Texture: textures/cross.png}}
      tern: {use: Props/Boat, with: {x: 4.6, z: 2.2, heading: 95, paint: "#f0bc3c", Texture: textures/checks.png}}
      puffin: {use: Props/Boat, with: {x: 2, z: -2.4, heading: 70, paint: "#2d5d8f", Texture: textures/halves.png}}
      buoy: {use: Props/Buoy, repeat: 3, with: {x: = 1.5 + index * 3.4, z: = 6 - index * index * 2.4}}
      gull: {use: Props/Gull, repeat: 9, with: {radius: = 3 + 5 * random(index), start: = index * 2.3}}
