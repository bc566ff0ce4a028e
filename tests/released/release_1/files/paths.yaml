schema_version: '2024.07'
paths:
  - {id: short, name: Short, characteristic_sections: [[0, 72, 0], [1000, 72, 0]]}
  - {id: long, name: Long, characteristic_sections: [[0, 72, 0], [1500, 36, 5], [3000, 36, 0]]}
