clgauge_layer(report report USES analysis kernel store LINKS nlohmann_json::nlohmann_json)
clgauge_embed(clgauge_report "${PROJECT_SOURCE_DIR}/resources/report.css")
