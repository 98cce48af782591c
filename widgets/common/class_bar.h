#pragma once

#include "core/data/schema.h"

#include <QWidget>

#include <span>

namespace coppice {

/// The classes side by side, each as wide as its share.
void paintClassBar(QPainter &painter, const QRectF &rect, std::span<const double> weights);

/// A shape of the class's own, so that points can be told apart without their colours.
void paintClassMark(QPainter &painter, const QRectF &rect, std::size_t label, const QColor &colour);

/// The classes' colours and names, in as many lines as it takes, up to a few.
class ClassLegend : public QWidget {
    Q_OBJECT

public:
    explicit ClassLegend(QWidget *parent = nullptr);

    /// Hides itself for a numeric class.
    void setClasses(const Attribute &classAttribute);

    void setShowsMarks(bool showsMarks) { m_showsMarks = showsMarks; }

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

    /// Draws the names within the width, if there is a painter, and returns the height that they take.
    static int paintNames(QPainter *painter, const QFont &font, const QStringList &names, int width,
                          int mostLines, bool showsMarks = false);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QStringList m_names;
    bool m_showsMarks = false;
};

} // namespace coppice
