schema_version: '2022.05'
trains: [{id: twin, name: Twin, formation: [half, half]}]
vehicles:
  - {id: half, name: Car, vehicle_type: multiple unit, length: 50, mass: 80, rotation_mass: 1, a_braking: -0.5,
     tractive_effort: [[0, 40000], [200, 40000]]}
