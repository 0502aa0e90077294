actor:
  Props/Flag:
    doc: A flag that swings round its hoist, which is at the origin.
    params:
      Texture: {paths: [children.cloth.model.with.Texture]}
      speed: {default: 2.0, min: 0, doc: How fast it swings.}
    rotation: = vec3(0, sin(time * speed) * 20 * wind, 0)
    children:
      cloth: {model: models/flag.yaml, position: [0.4, 0, 0], rotation: [90, 0, 0], scale: [0.8, 1, 0.52]}

  Props/Flagpole:
    params:
      Texture: {paths: [children.flag.with.Texture]}
      speed: 2.0
    children:
      pole: {model: {shape: cylinder}, position: [0, 1.3, 0], scale: [0.06, 2.6, 0.06]}
      flag: {use: Props/Flag, with: {speed: = speed}, position: [0, 2.3, 0]}

  Props/Floating:
    doc: Rides the swell at (x, z).
    params: {x: 0, z: 0, heading: 0}
    symbols:
      phase: = time * 1.4 - x * 0.7 + z * 0.5
    position: = vec3(x, sin(phase) * swell, z)
    rotation: = vec3(cos(phase) * 20 * swell, heading, sin(phase * 0.8) * 45 * swell)

  Props/Boat:
    use: Props/Floating
    params:
      paint: "#d1493f"
      Texture: {paths: [children.flag.with.Texture]}
    model: {file: models/hull.obj, material: {color: = paint, roughness: 0.3}}
    children:
      deck: {model: {file: models/deck.obj, material: {use: Wood, color: "#d9b684"}}}
      mast: {model: {shape: cylinder, material: Wood}, position: [0, 1.9, -0.4], scale: [0.07, 3.2, 0.07]}
      sail:
        model: {file: models/sail.obj, material: Canvas}
        position: [0, 0.65, -0.35]
        rotation: = vec3(0, sin(phase * 0.5) * 8 * wind, 0)
        scale: [1.5, 2.5, 1.5]
      jib: {model: {file: models/sail.obj, material: Canvas}, position: [0, 0.6, -0.48], scale: [1, 2.1, -1.05]}
      flag: {use: Props/Flag, position: [0, 3.35, -0.4], scale: 0.55}

  Props/Buoy:
    use: Props/Floating
    children:
      float: {model: {shape: sphere, material: {color: "#f08a24"}}, scale: 0.55}
      top: {model: {shape: cone, material: {color: "#f5f2e8"}}, position: [0, 0.45, 0], scale: [0.25, 0.5, 0.25]}

  Props/House:
    params: {paint: "#e8c170", height: 2.0, cold: false}
    children:
      walls:
        model: {shape: box, material: {color: = paint, roughness: 1}}
        position: = vec3(0, height / 2, 0)
        scale: = vec3(1.8, height, 2)
      roof:
        model: {file: models/roof.obj, material: {color: "#8c4a3c", roughness: 1}}
        position: = vec3(0, height, 0)
        scale: [2.05, 0.9, 2.2]
      chimney:
        model: {shape: box, material: Stone}
        position: = vec3(0.45, height + 0.7, -0.3)
        scale: [0.24, 0.7, 0.24]
      smoke:
        effect: {use: Smoke, stopped: = cold}
        position: = vec3(0.45, height + 1.05, -0.3)
      window:
        repeat: = 2 * floor(height / 0.9)
        model:
          shape: box
          material: {use: Glass, emissive_strength: '= if(random(index, height) < 0.35 + night / 2, 1.3, 0)'}
        position: = vec3((index % 2 - 0.5) * 0.85, 0.6 + floor(index / 2) * 0.85, 1)
        scale: [0.36, 0.46, 0.06]

  Props/Lighthouse:
    children:
      rock:
        repeat: 14
        model: {shape: box, material: {use: Stone, color: '= mix("#5d5a58", "#8b847a", random(index))'}}
        position: = vec3(sin(index * 2.4), 0, cos(index * 2.4)) * sqrt(index) * 0.55
        rotation: = vec3(random(index, 1), random(index, 2), random(index, 3)) * 90
        scale: = 1.7 - index * 0.08
      tower:
        model: {shape: cylinder, material: {texture: textures/bands.png}}
        position: [0, 3, 0]
        scale: [1.3, 4.6, 1.3]
      gallery: {model: {shape: cylinder, material: {color: "#39424e"}}, position: [0, 5.35, 0], scale: [1.8, 0.14, 1.8]}
      lamp:
        model:
          shape: cylinder
          material:
            shading: unlit
            color: '= mix("#f2b544", "#fff8d0", 0.5 + 0.5 * sin(time * 2))'
        position: [0, 5.75, 0]
        scale: [0.85, 0.7, 0.85]
      beam:
        position: [0, 5.75, 0]
        rotation: = vec3(0, 62 + time * 18, 0)
        light: {type: spot, color: "#ffe9b8", intensity: = 400 * night, angle: 24, range: 60}
        children:
          haze:
            model: {shape: cone, material: Haze}
            position: [0, 0, -9]
            rotation: [90, 0, 0]
            scale: [4, 18, 4]
      cap: {model: {shape: cone, material: {color: "#ce342e", metallic: 0.6, roughness: 0.35}}, position: [0, 6.45, 0], scale: [1.4, 0.7, 1.4]}

  Props/Lantern:
    children:
      post: {model: {shape: cylinder, material: Iron}, position: [0, 0.65, 0], scale: [0.06, 1.3, 0.06]}
      globe:
        model: {shape: sphere, material: {use: Glass, emissive_strength: 3}, casts_shadows: false}
        light: {type: point, color: "#ffbe70", intensity: = 0.5 + 1.5 * night, range: 5}
        position: [0, 1.4, 0]
        scale: 0.22

  Props/Gull:
    doc: Circles over the harbour, flapping as it climbs and gliding as it sinks.
    params: {radius: 5.0, start: 0.0}
    symbols:
      lap: = start + time * 2.2 / radius
    model: models/gull.glb
    animation:
      clip: Glide
      layers:
        - clip: Flap
          offset: = start
          weight: = smoothstep(-0.3, 0.1, cos(lap * 2 + start))
    position: = vec3(1 + cos(lap) * radius, 5.4 + sin(lap * 2 + start) * 0.7, -sin(lap) * radius * 0.8)
    rotation: = vec3(0, degrees(lap), 18)
    scale: 0.6
