scene:
  Main:
    children:
      camera: {position: [0, 3, 12], camera: {}}
      fountain:
        effect:
          rate: = particles / 2
          limit: = particles * 2
          warm_up: 3
          lifespan: = mix(1.5, 2.5, chance)
          shape: disc
          spread: 20
          speed: = mix(8, 12, chance)
          gravity: [0, -9.8, 0]
          wind: = vec3(sin(time), 0, 0)
          drag: 0.3
          size: = mix(0.02, 0.05, chance) * (1 + age)
          color: = rgba(0.6 + 0.4 * life, 0.8, 1, 1 - life * life)
