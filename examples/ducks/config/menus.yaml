style:
  Theme: {accent: "#ffd23e", text_shadow: "#1c2a14c0"}
  Card: {background: "#22331ef0", border: "#ffffff20", radius: 18}

actor:
  Button:
    params: {text: OK}
    interface: {type: button, text: = text}
    style: {background: "#4a7a35", bold: true}
  Heading:
    params: {text: Heading}
    interface: {type: title, text: = text}
    style: {size: 44}
  ToTitle: {use: Button, with: {text: Title menu}, on: {click: [resume, {scene: Title}]}}

  Notice:
    symbols: {said: "", shown: 0}
    interface: {text: = said, anchor: top, offset: [0, 90]}
    style: {size: 36, bold: true, opacity: "= min(1, shown)"}
    on:
      notice:
        - set: {said: = message, shown: 5}
        - tween: {to: {shown: 0}, seconds: 3, ease: linear}

  Display:
    interface: {focusable: false}
    children:
      family:
        interface: {type: panel, anchor: top_left, padding: [16, 12], gap: 6}
        style: Card
        children:
          ducklings:
            interface: {layout: row, gap: 2}
            children:
              icon:
                repeat: 12
                visible: = index < ducklings
                interface: {image: images/duckling.png, width: 36, height: 36}
                style: {opacity: "= if(index < at_home, 1, if(index < at_home + in_row, 0.75 + sin(time * 8) / 4, 0.2))"}
          hearts:
            interface: {layout: row, gap: 6, height: 30}
            children:
              icon: {repeat: 5, visible: = index < hearts, interface: {image: images/heart.png, width: 30, height: 30}}
      day:
        interface: {type: panel, anchor: top_right, padding: [18, 12], gap: 6, width: 230}
        style: Card
        children:
          score: {interface: {text: = str(score)}, style: {size: 34, bold: true, text_align: right}}
          sun: {interface: {text: Daylight}, style: {size: 16}}
          left: {interface: {type: bar, value: = daylight}, style: {accent: '= mix("#ffd23e", "#ff5a4d", dusk)'}}
      quack:
        interface: {anchor: bottom, width: 200, gap: 4}
        children:
          label: {interface: {text: "Space: quack"}, style: {bold: true, text_align: center, opacity: "= if(node('/duck').breath < 1, 0.4, 1)"}}
          breath: {interface: {type: bar, value: = node("/duck").breath}, style: {accent: "#ffffff"}}
      notice: Notice

  PauseMenu:
    symbols: {open: false}
    visible: = open
    interface: {type: panel, width: 400, offset: [0, 30]}
    style: Card
    children:
      heading: {use: Heading, with: {text: Paused}}
      resume: {use: Button, with: {text: Resume}, on: {click: [{set: {open: false}}, resume]}}
      save: {use: Button, with: {text: Save}, on: {click: [{focus: ../resume}, save_game]}}
      music:
        interface: {type: slider, text: Music, value: = music_volume, step: 0.1}
        on: {change: {set: {music_volume: = value}}}
      shadows:
        interface: {type: toggle, text: Shadows, checked: = shadows}
        on: {change: {set: {shadows: = checked}}}
      leave: ToTitle
    on:
      pressed menu: {if: = outcome == "playing", do: [{set: {open: = !open}}, {pause: = open}]}

  Ending:
    symbols: {won: = outcome == "won", extra: 0}
    visible: false
    interface: {type: panel, anchor: left, offset: [30, 0], width: 440}
    style: {use: Card, text_align: center}
    children:
      heading:
        use: Heading
        with:
          text: >-
            = if(won, if(last_level, "All in a row!", "Everyone is home!"),
                 if(outcome == "caught", "Outfoxed!", "Night has fallen"))
      bonus: {visible: = won, interface: {text: = "Hearts and daylight +" + str(extra)}}
      total: {interface: {text: = "Score " + str(score)}, style: {size: 34, bold: true, color: "#ffd23e"}}
      onward: {use: Button, with: {text: On to the orchard}, visible: = won && !last_level, on: {click: {scene: Orchard}}}
      again:
        use: Button
        with: {text: Try again}
        visible: = !won
        on: {click: [{set: {score: = score_at_start}}, {scene: = this_level}]}
      leave: ToTitle
    on:
      ended:
        - set: {extra: = bonus}
        - sound: {play: '= if(won, "sounds/win.ogg", "sounds/lose.ogg")'}
        - wait: 1.5 # So that a last quack presses no button.
        - set: {visible: true}

scene:
  Title:
    background: "#a9dcf5"
    ambient: "#a4b0c4"
    sound: Music
    style: Theme
    children:
      camera: {position: [-2.3, 3.8, 9.6], camera: {fov: 36, look_at: [-2.3, 0.7, 0]}}
      sun: {rotation: [-50, 35, 0], light: {color: "#fff3d6", intensity: 0.75, shadows: = shadows}}
      parade: Looks/Parade
      menu:
        interface: {type: panel, anchor: left, offset: [30, 0], width: 460}
        style: {use: Card, text_align: center}
        children:
          name: {interface: {type: title, text: Ducks in a Row}, style: {size: 56, color: "#ffd23e"}}
          story:
            interface: {text: "Lead your ducklings home before dark.\nLong rows score more!", padding: [0, 6]}
          play: {use: Button, with: {text: Play}, on: {click: [{set: {score: 0}}, {scene: Meadow}]}}
          continue: {use: Button, with: {text: Continue}, on: {click: load_game}}
          quit: {use: Button, with: {text: Quit}, on: {click: quit}}
          keys:
            interface: {text: "Arrows or WASD to waddle. Esc to pause.\nSpace to quack: it scares foxes and topples crates."}
            style: {size: 17, color: "#c5dbb4"}
      notice: {use: Notice, interface: {anchor: bottom, offset: [0, 0]}}
