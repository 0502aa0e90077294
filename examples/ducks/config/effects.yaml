effect:
  Sparkle:
    burst: 14
    offset: [0, 0.5, 0]
    spread: 180
    speed: = 2 + chance * 2
    drag: 4
    lifespan: 0.5
    size: = 0.35 * (1 - life)
    color: "#fff6b0"

  Quack:
    burst: 70
    offset: [0, 0.5, 0]
    direction: = vec3(cos(serial / 70 * tau), 0, sin(serial / 70 * tau))
    speed: 20
    drag: 5
    lifespan: 0.5
    size: = 0.3 + life * 0.5
    color: = rgba(1, 1, 1, 1 - life)

  Feathers:
    params: {tint: "#ffffff"}
    burst: 20
    offset: [0, 0.6, 0]
    spread: 80
    speed: = 3 + chance * 4
    gravity: [0, -4, 0]
    drag: 3
    lifespan: 1.3
    size: = 0.3 * (1 - life ^ 3)
    sway: = vec3(sin(age * 7 + serial) * 0.15, 0, 0)
    color: = tint

  Splash:
    burst: 90
    shape: ring
    extent: 2.5
    spread: 20
    speed: = 4 + chance * 4
    gravity: [0, -14, 0]
    size: 0.25
    color: = hsv(chance, 0.45, 1)
