clgauge_layer(report report USES analysis store)
