scene:
  Main:
    background: "#0b1022"
    ambient: "#2a3350"
    fog: {start: 8, distance: 45}
    children:
      camera: {position: [0, 2.1, 7.2], camera: {fov: 45, look_at: [0, 1.7, 0]}}
      moon: {rotation: [-50, 40, 0], light: {color: "#9db4ff", intensity: 0.25}}
      ground: {scale: 200, model: {shape: plane, material: {color: "#56604a", roughness: 1}}}
      fire:
        position: [-2.2, 0, 0]
        effect: Fire
        children:
          glow:
            position: [0, 0.7, 0]
            light: {type: point, color: "#ff9440", intensity: = 2 + noise(time * 9)}
          log:
            repeat: 5
            position: = vec3(sin(index * tau / 5), 0.7, cos(index * tau / 5)) * 0.24
            rotation: = vec3(-62, index * 72, 0)
            scale: [0.13, 0.7, 0.13]
            model: {shape: cylinder, material: {color: "#4a3020", roughness: 1}}
          stone:
            repeat: 11
            position: = vec3(sin(index * tau / 11), 0.05, cos(index * tau / 11)) * 0.72
            scale: = vec3(0.3, 0.22, 0.3) * (0.8 + random(index) * 0.4)
            model: {shape: sphere, material: {color: "#77736c", roughness: 1}}
      fountain:
        position: [2.2, 0.5, 0]
        effect: Fountain
        children:
          basin: {position: [0, -0.4, 0], scale: [2.7, 0.2, 2.7], model: {shape: cylinder, material: {color: "#8c8f96"}}}
          water: {position: [0, -0.39, 0], scale: [2.4, 0.2, 2.4], model: {shape: cylinder, material: {color: "#3a78a8"}}}
          spout: {position: [0, -0.2, 0], scale: [0.18, 0.4, 0.18], model: {shape: cylinder, material: {color: "#8c8f96"}}}
      firework:
        repeat: 2
        position: = vec3(0.6 + index * 4.2, 4.6 + index * 0.3, -5)
        effect: {use: Sparks, with: {hue: = 0.1 + index * 0.75, period: = 2.2 + index * 0.3}}
