#pragma once

#include "core/data/schema.h"

#include <QWidget>

#include <span>

namespace coppice {

/// The classes side by side, each as wide as its share.
void paintClassBar(QPainter &painter, const QRectF &rect, std::span<const double> weights);

/// The classes' colours and names, in as many lines as it takes, up to a few.
class ClassLegend : public QWidget {
    Q_OBJECT

public:
    explicit ClassLegend(QWidget *parent = nullptr);

    /// Hides itself for a numeric class.
    void setClasses(const Attribute &classAttribute);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

    /// Draws the names within the width, if there is a painter, and returns the height that they take.
    static int paintNames(QPainter *painter, const QFont &font, const QStringList &names, int width,
                          int mostLines);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QStringList m_names;
};

} // namespace coppice
