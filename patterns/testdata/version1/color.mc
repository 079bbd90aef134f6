[M2] (lifegl)
#R B36/S23:T24,24
#G 3
#C lifegl/1 colors=62
#C lifegl/1 rgb=eAE8jKELwlAYxP+lK5oEQYQlwWCxDBeWFiyOhyA2YZoEwfKCMDQI
#C lifegl/1 rgb=DgRRweDDsmCQrZpmG9hmNJy8bQgXjt/3+04a6Sk2FbEE1+5FEavY
#C lifegl/1 rgb=/HdF9DjyCZ+QRqqoScB6m1MN3f0G78LZfvRCgFfhHO/W9YHzE4fF
#C lifegl/1 rgb=UBG3r36kJZI5klktzBBmoGOzCzZ39FAGUR5BCLZk3iNW+uV10OGk
#C lifegl/1 rgb=Sg8cN+jYvwAAAP//rNZw2g==
$$.......*$.....*.*$....*$....*$....**$.....*.*$
......*$.....*.*$.....*.*$......*$**$**$*$
4 0 0 1 2
5 0 0 0 3
6 0 0 0 4
*.*$.*$.**$..**..*$....*$...*.*$.***...*$..**...*$
$$*$.*$*$*$
4 0 0 6 7
5 0 0 8 0
6 0 0 9 0
......*$
$$$.**$.*$
4 11 12 0 0
5 0 13 0 0
6 0 14 0 0
$$..*..*.*$$...**..*$.....**$......**$
*$$.**$***$
4 16 17 0 0
5 18 0 0 0
6 19 0 0 0
7 5 10 15 20
