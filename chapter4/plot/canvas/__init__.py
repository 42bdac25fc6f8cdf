"""What the figures share: style, the placing of labels, sliders, and the drawing of trees."""
