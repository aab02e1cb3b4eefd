position: positions/saltmarch.yaml

examples:
  - name: A unit rides, gets out, gains a hero and loses it
    change: {ann: {at: off}, bo: {at: off}, cy: {at: off}, chief: {at: [12, 4]}, Red: {units: {file: {state: {Ride: cart}}}}}
    steps:
      - illegal: [Part Company]
      - Disembark
      - answer: {ann: [14, 3], bo: [14, 4], cy: [14, 5]}
      - chief
      - Part Company
      - log: [chief joins file, chief leaves]
