#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace coppice {

/// What a plot shows, apart from how it is drawn.
struct Chart {
    struct Point {
        double x = 0;
        double y = 0;
        double low = 0; ///< The ends of a whisker, if they differ.
        double high = 0;
        std::string name;
    };

    struct Series {
        /// A guide is a quiet dashed line to judge the others by, and a mark points one place out.
        enum class Style : std::uint8_t { Line, LineWithDots, Dots, Bars, Guide, Mark };

        std::string name;
        Style style = Style::Line;
        std::size_t colour = 0; ///< Among the classes' colours.
        std::vector<Point> points;
    };

    std::string xLabel;
    std::string yLabel;
    std::vector<Series> series;
    std::vector<std::string> xTicks; ///< If there are any, x is a place among them.
    bool isLogarithmicX = false;
    bool hasDatesAsX = false;
    std::string remark; ///< How to read it.
};

} // namespace coppice
