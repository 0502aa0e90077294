material:
  Wood: {color: "#9a6b43", roughness: 0.9}
  Canvas: {color: "#fffaf0", roughness: 1, double_sided: true}
  Stone: {color: "#a8a398", roughness: 1}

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
    model: {file: models/hull.obj, material: {color: = paint}}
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
    params: {paint: "#e8c170", height: 2.0}
    children:
      walls:
        model: {shape: box, material: {color: = paint, roughness: 1}}
        position: = vec3(0, height / 2, 0)
        scale: = vec3(1.8, height, 2)
      roof:
        model: {file: models/roof.obj, material: {color: "#8c4a3c", roughness: 1}}
        position: = vec3(0, height, 0)
        scale: [2.05, 0.9, 2.2]
      window:
        repeat: = 2 * floor(height / 0.9)
        model: {shape: box, material: {color: "#2f4257", roughness: 0.2}}
        position: = vec3((index % 2 - 0.5) * 0.85, 0.6 + floor(index / 2) * 0.85, 1)
        scale: [0.36, 0.46, 0.06]

  Props/Lighthouse:
    children:
      rock: {model: {shape: sphere, material: Stone}, scale: [4, 1.8, 3.6]}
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
      cap: {model: {shape: cone, material: {color: "#ce342e"}}, position: [0, 6.45, 0], scale: [1.4, 0.7, 1.4]}
