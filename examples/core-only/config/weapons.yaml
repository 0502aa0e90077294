# Edit and save this file while `armoury` runs.
weapon:
  Sword:
    params:
      level: {default: 1, type: int, min: 1, max: 20}
    damage: = 8 + 2 * level
    reach: 1.2

  FireSword:
    use: Sword
    with: {level: 5}
    element: fire

  Staff:
    params:
      School:
        choices:
          Ember: {element: fire, reach: 6}
          Frost: {element: ice, reach: 9}
        default: Frost
    damage: 4
