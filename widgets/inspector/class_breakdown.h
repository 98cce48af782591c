#pragma once

#include "core/data/schema.h"
#include "core/model/predictor.h"

#include <QWidget>

namespace coppice {

/// A class bar, and below it the heaviest classes with their counts and shares.
class ClassBreakdown : public QWidget {
    Q_OBJECT

public:
    explicit ClassBreakdown(QWidget *parent = nullptr);

    /// Null hides it. Probabilities are shown without counts.
    void setCounts(const ClassCounts *counts, const Attribute &classAttribute, bool showsCounts = true);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    struct Line {
        QColor colour;
        QString name;
        QString count;
        QString share;
    };

    std::vector<double> m_weights;
    std::vector<Line> m_lines;
};

} // namespace coppice
