#include "widgets/inspector/class_breakdown.h"

#include "core/export/scores_text.h"
#include "core/model/wording.h"
#include "widgets/common/class_bar.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace coppice {
namespace {

constexpr int breakdownBarHeight = 9;
constexpr int breakdownTop = breakdownBarHeight + 5;

} // namespace

ClassBreakdown::ClassBreakdown(QWidget *parent) : QWidget(parent)
{
    named(this, "classBreakdown", tr("Class counts"));
}

void ClassBreakdown::setCounts(const ClassCounts *counts, const Attribute &classAttribute, bool showsCounts)
{
    constexpr std::size_t mostLines = 5;
    setVisible(counts != nullptr);
    if (!counts)
        return;
    m_weights = counts->weights();
    std::vector<LabelIndex> present;
    for (LabelIndex label = 0; label < m_weights.size(); ++label)
        if (m_weights[label] > 0)
            present.push_back(label);
    std::ranges::stable_sort(present, std::greater(), [this](LabelIndex label) { return m_weights[label]; });

    m_lines.clear();
    const auto addLine = [&](const QColor &colour, const QString &name, double weight) {
        m_lines.push_back({colour, name, showsCounts ? countText(weight) : QString(),
                           toQt(percentText(weight / counts->total(), showsCounts ? 0 : 1))});
    };
    const std::size_t listed = present.size() > mostLines ? mostLines - 1 : present.size();
    double others = counts->total();
    for (const LabelIndex label : std::span(present).first(listed)) {
        addLine(classColour(label), oneLine(classAttribute.label(label)), m_weights[label]);
        others -= m_weights[label];
    }
    if (listed < present.size())
        addLine(Qt::transparent, tr("%1 others").arg(present.size() - listed), others);

    QStringList spoken;
    for (const Line &line : m_lines)
        spoken << line.name + " " + (showsCounts ? line.count : line.share);
    setAccessibleDescription(spoken.join(", "));
    setFixedHeight(breakdownTop + static_cast<int>(m_lines.size()) * (fontMetrics().height() + 2));
    update();
}

void ClassBreakdown::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintClassBar(painter, QRectF(0, 0, width(), breakdownBarHeight), m_weights);
    const int shareWidth = fontMetrics().horizontalAdvance("100.0 %") + 4;
    QRect row(0, breakdownTop, width(), fontMetrics().height() + 2);
    for (const Line &line : m_lines) {
        painter.fillRect(0, row.center().y() - 4, 9, 9, line.colour);
        const QRect text = row.adjusted(15, 0, -shareWidth, 0);
        const int room = text.width() - fontMetrics().horizontalAdvance(line.count) - 8;
        painter.setPen(palette().color(QPalette::WindowText));
        painter.drawText(text, Qt::AlignVCenter, fontMetrics().elidedText(line.name, Qt::ElideRight, room));
        painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, line.count);
        painter.setPen(mutedText(palette()));
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, line.share);
        row.translate(0, row.height());
    }
}

} // namespace coppice
