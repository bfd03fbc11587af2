format: 1
extends: extends-itself
#> column 10, cycle: These files extend each other in a circle.
