actor:
  Ball:
    params:
      speed: 1.0
      Size: {choices: {Small: {scale: 0.5}, Big: {scale: 2}}, default: Small}
    model: {shape: sphere, material: {color: "#ff8000"}}
    position: = vec3(sin(age * speed), gust, move_x)
    symbols: {heat: = age * speed, mark: 3, name: = label + "!", up: = jump_pressed}
    components: {Mover: {pace: = speed + floor(time), note: = label}}
  Cart:
    symbols: {load: 2, drift: = (self.drift ?? 0) + wind}
    components: {Mover: {}}
    children:
      wheel:
        repeat: = 1 + floor(wind * 2) % 3
        position: = vec3(index, count, load ?? 0)
        symbols: {spin: = age + index}
      crate:
        use: = if(wind > 1, "Crate", "Barrel")
  Crate:
    symbols: {kind: crate}
    children: {lid: {position: [0, 1, 0], components: {Mover: {pace: 3}}}}
  Barrel:
    symbols: {kind: barrel, root: = sqrt(sin(age * 9))}
  Follower:
    position: = (node("/lead").world_position ?? vec3(0, 0, 0)) + vec3(1, 0, 0)
    symbols: {seen: = node("/lead").heat ?? -1}
  Pet:
    persistent: true
    use: Cart
  Spark:
    effect: {rate: 40, duration: 0.5, lifespan: 0.3, spread: 180}

scene:
  Main:
    children:
      lead: Ball
      carts: {use: Cart, repeat: 3}
      follower: Follower
      pet: Pet
  Other:
    children:
      lead: {use: Ball, with: {speed: 4, Size: Big}}
      followers: {use: Follower, repeat: 2}
