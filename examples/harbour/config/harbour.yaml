scene:
  Main:
    background: "#5694d6"
    ambient: "#9aa3b2"
    children:
      camera:
        position: = vec3(2.5 + sin(time * 0.1) * 2, 4.6, 15)
        camera: {fov: 42, look_at: [0, 2, -2]}
      sun:
        rotation: [-35, 40, 0]
        light: {type: directional, color: "#fff0d8", intensity: 0.85}
      sky:
        model: {shape: plane, material: {texture: {file: textures/sky.png, wrap: clamp}, shading: unlit}}
        position: [0, 13, -60]
        rotation: [90, 0, 0]
        scale: [260, 1, 27]
      deep:
        model: {shape: plane, material: {color: "#2f86ab", roughness: 1}}
        position: [0, -0.3, 0]
        scale: 260

      # 8,000 tiles with one draw call between them.
      sea:
        repeat: 8000
        symbols:
          x: = (index % 100 - 55) * 0.5
          z: = 11 - floor(index / 100) * 0.5
          wave: = 0.6 * sin(time * 1.4 - x * 0.7 + z * 0.5) + 0.4 * sin(time * 0.9 + x * 0.4 + z * 1.3)
        position: = vec3(x, wave * swell - 0.3, z)
        scale: 0.5
        model:
          shape: box
          material:
            shading: vertex
            color: '= mix("#26789f", "#4aa9c4", 0.45 + 0.35 * wave + 0.12 * random(index))'

      quay:
        position: [-7, 0.7, -8]
        children:
          wall: {model: {shape: box, material: Stone}, position: [-2, -0.6, 0], scale: [22, 1.2, 6]}
          house:
            repeat: 9
            use: Props/House
            with:
              paint: = hsv(fract(index * 0.37 + 0.1), 0.42, 0.92)
              height: = 2 + 1.5 * random(index)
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
