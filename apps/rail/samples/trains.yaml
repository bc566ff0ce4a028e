%YAML 1.2
---
# Invented vehicles, in the railtoolkit format.
schema: https://railtoolkit.org/schema/rolling-stock.json
schema_version: "2022.05"
trains:
  - {id: railcar, name: Railcar, formation: [railcar]}
  - {id: timber, name: Timber train, formation: [diesel, flat, flat, flat, flat, flat, flat, flat, flat]}

vehicles:
  - id: railcar
    name: Two-car electric unit
    vehicle_type: multiple unit
    length: 46
    mass: 78
    load_limit: 14
    mass_traction: 42
    speed_limit: 120
    a_braking: -0.7
    rotation_mass: 1.08
    base_resistance: 2.5
    rolling_resistance: 1.5
    air_resistance: 3.2
    tractive_effort: [[0, 96000], [36, 96000], [48, 72000], [64, 54000], [90, 38400], [120, 28800]]
  - id: diesel
    name: Four-axle diesel locomotive
    vehicle_type: traction unit
    length: 16
    mass: 84
    speed_limit: 100
    base_resistance: 2.4
    air_resistance: 7
    tractive_effort: [[0, 250000], [18, 230000], [30, 150000], [45, 100000], [60, 75000], [75, 60000], [100, 45000]]
  - id: flat
    name: Stake wagon
    vehicle_type: freight
    length: 20
    mass: 22
    load_limit: 38
    speed_limit: 90
    base_resistance: 1.3
    air_resistance: 4.5
