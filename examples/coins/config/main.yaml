# Save a change here while the game runs, and it shows at once.
scene:
  Main:
    background: "#3f9fd0"
    ambient: "#a9b4c8"
    children:
      camera:
        position: [0, 11.5, 15.5]
        rotation: [-39.5, 0, 0]
        camera: {fov: 42}
        children:
          # One for each coin, lit as they are collected.
          pip:
            repeat: = coins
            position: = vec3((index - (count - 1) / 2) * 0.055, 0.69, -2)
            scale: 0.04
            model:
              shape: sphere
              material: {shading: unlit, color: '= if(index < collected, "#ffd23e", "#24638a")'}
      sun:
        rotation: [-50, 30, 0]
        light: {type: directional, color: "#fff2dc", intensity: 0.75}
      island: Island

      player: Player
      coin:
        repeat: = coins
        use: Coin
        position: = vec3(cos(index / count * tau), 0, sin(index / count * tau)) * 4

      confetti: {use: Confetti, visible: = won}
