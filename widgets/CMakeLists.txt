set(CMAKE_AUTOMOC ON)

coppice_layer(widgets . USES coppice_core Qt6::Widgets QCustomPlotQt6::QCustomPlotQt6 PRIVATELY Qt6::Svg)
target_precompile_headers(coppice_widgets PRIVATE ${COPPICE_QT_HEADERS})

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(coppice_widgets icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
