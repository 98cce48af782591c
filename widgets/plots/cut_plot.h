#pragma once

#include "core/split/cut_curve.h"
#include "widgets/plots/plot.h"

#include <QWidget>

namespace coppice {

/// A measure against the threshold, with the chosen cut marked.
class CutPlot : public Plot {
    Q_OBJECT

public:
    explicit CutPlot(QWidget *parent = nullptr);
    void showCurve(const CutCurve &curve, const Attribute &attribute);
};

} // namespace coppice
