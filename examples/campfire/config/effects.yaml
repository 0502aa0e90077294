effect:
  Smoke:
    params: {shade: 0.34}
    rate: 22
    lifespan: = mix(3.5, 5, chance)
    shape: disc
    extent: 0.4
    spread: 14
    speed: = mix(0.8, 1.3, chance)
    gravity: [0, 0.25, 0]
    wind: = vec3(wind * (1 + noise(time / 2)), 0, 0)
    drag: 0.5
    sway: = vec3(noise(age * 0.7, serial) - 0.5, 0, noise(age * 0.7, -serial) - 0.5) * life * 1.2
    size: = 0.5 + 2 * life * mix(0.6, 1.2, chance)
    color: = rgba(shade, shade, shade * 1.06, 0.2 * smoothstep(0, 0.2, life) * (1 - life) ^ 2)

  Flame:
    rate: 260
    lifespan: = mix(0.5, 1.05, chance)
    shape: disc
    extent: 0.6
    offset: [0, 0.18, 0]
    speed: = mix(0.4, 0.9, chance)
    gravity: = vec3(wind * 0.6, 2.4, 0)
    sway: = vec3(noise(time * 2.5 - age * 3) - 0.5, 0, noise(time * 2.5 - age * 3, 7) - 0.5) * life * 0.45
    size: = mix(0.22, 0.48, chance) * (1 - life * 0.85)
    stretch: 0.2
    color: = rgba(1, mix(0.66, 0.28, life), mix(0.2, 0.04, life), 0.42 * smoothstep(0, 0.15, life) * (1 - life))
    additive: 1

  Embers:
    rate: 14
    lifespan: = mix(1, 2.6, chance)
    shape: disc
    extent: 0.5
    spread: 25
    speed: = mix(1, 2.6, chance)
    wind: = vec3(wind * 1.5, 0.8, 0)
    drag: 1
    sway: = vec3(sin(age * 5 + serial), 0, cos(age * 4 + serial)) * 0.12 * life
    size: 0.05
    stretch: 0.03
    color: = rgba(1, 0.75 - 0.45 * life, 0.2, 1 - life ^ 3)
    additive: 1

  Fire:
    warm_up: 5
    layers:
      smoke: {use: Smoke, offset: [0, 0.8, 0]}
      flame: Flame
      embers: Embers

  Sparks:
    params: {hue: 0.1, period: 0}
    burst: 260
    every: = period
    lifespan: = mix(0.6, 1.5, chance)
    spread: 180
    speed: = mix(1.5, 4.5, sqrt(chance))
    gravity: [0, -2.5, 0]
    drag: 2
    size: = 0.08 * (1 - life / 2)
    stretch: 0.16
    color: = hsv(hue, min(life * 2.5, 0.9), 1) * rgba(1, 1, 1, 1 - life ^ 3)
    additive: 1
    layers:
      flash:
        burst: 1
        every: = period
        speed: 0
        lifespan: 0.25
        size: 3
        color: = rgba(1, 0.9, 0.7, (1 - life) ^ 2)
        additive: 1

  Fountain:
    warm_up: 2
    rate: 2600
    lifespan: 1.25
    spread: 8
    speed: = mix(5.6, 6.4, chance)
    gravity: [0, -9.8, 0]
    wind: = vec3(wind, 0, 0)
    drag: 0.15
    size: = mix(0.015, 0.04, chance)
    stretch: 0.025
    color: = rgba(0.7, 0.86, 1, mix(0.15, 0.5, chance))
    layers:
      skirt:
        rate: 900
        lifespan: 0.78
        direction: = vec3(cos(serial * tau / 10), 2.6, sin(serial * tau / 10))
        spread: 2
        speed: = mix(3.3, 3.5, chance)
        gravity: [0, -9.8, 0]
        size: 0.03
        stretch: 0.025
        color: = rgba(0.7, 0.86, 1, 0.5)
      mist:
        rate: 40
        lifespan: 1.5
        shape: disc
        extent: 1.8
        offset: [0, -0.1, 0]
        speed: 0.15
        size: = 0.4 + life * 0.6
        color: = rgba(0.75, 0.88, 1, 0.025 * sin(life * pi))
