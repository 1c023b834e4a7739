# The board is data: another map is another copy of this file, and no rule changes.
#
#         a1  a2  a3  a4
#       b1  b2  b3  b4  b5
#     c1  c2  c3  c4  c5  c6
#   d1  d2  d3  d4  d5  d6  d7
#     e1  e2  e3  e4  e5  e6
#       f1  f2  f3  f4  f5
#         g1  g2  g3  g4
constants:
  volcanic: [b1, c1, f5]
  neighbours:
    a1: [a2, b1, b2]
    a2: [a1, a3, b2, b3]
    a3: [a2, a4, b3, b4]
    a4: [a3, b4, b5]
    b1: [a1, b2, c1, c2]
    b2: [a1, a2, b1, b3, c2, c3]
    b3: [a2, a3, b2, b4, c3, c4]
    b4: [a3, a4, b3, b5, c4, c5]
    b5: [a4, b4, c5, c6]
    c1: [b1, c2, d1, d2]
    c2: [b1, b2, c1, c3, d2, d3]
    c3: [b2, b3, c2, c4, d3, d4]
    c4: [b3, b4, c3, c5, d4, d5]
    c5: [b4, b5, c4, c6, d5, d6]
    c6: [b5, c5, d6, d7]
    d1: [c1, d2, e1]
    d2: [c1, c2, d1, d3, e1, e2]
    d3: [c2, c3, d2, d4, e2, e3]
    d4: [c3, c4, d3, d5, e3, e4]
    d5: [c4, c5, d4, d6, e4, e5]
    d6: [c5, c6, d5, d7, e5, e6]
    d7: [c6, d6, e6]
    e1: [d1, d2, e2, f1]
    e2: [d2, d3, e1, e3, f1, f2]
    e3: [d3, d4, e2, e4, f2, f3]
    e4: [d4, d5, e3, e5, f3, f4]
    e5: [d5, d6, e4, e6, f4, f5]
    e6: [d6, d7, e5, f5]
    f1: [e1, e2, f2, g1]
    f2: [e2, e3, f1, f3, g1, g2]
    f3: [e3, e4, f2, f4, g2, g3]
    f4: [e4, e5, f3, f5, g3, g4]
    f5: [e5, e6, f4, g4]
    g1: [f1, f2, g2]
    g2: [f2, f3, g1, g3]
    g3: [f3, f4, g2, g4]
    g4: [f4, f5, g3]
