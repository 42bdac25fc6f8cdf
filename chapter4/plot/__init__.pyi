from .labels import label_line as label_line
from .labels import label_point as label_point
from .style import figure as figure
from .style import panels as panels
from .style import colour as colour
