#include "widgets/rules/rule_table.h"

#include "widgets/common/class_bar.h"
#include "widgets/common/labels.h"
#include "widgets/common/text_ruler.h"
#include "widgets/common/theme.h"

#include <QAbstractItemModel>
#include <QFontMetrics>
#include <QFrame>
#include <QHeaderView>
#include <QPalette>
#include <QRectF>
#include <QScopedValueRollback>
#include <QSize>
#include <QString>
#include <QStyledItemDelegate>

#include <algorithm>

namespace coppice {
namespace {

using Field = RuleSheetModel::Field;

constexpr int cellMargin = 5;
constexpr int linePadding = 4;

class RuleDelegate : public QStyledItemDelegate {
    Q_DECLARE_TR_FUNCTIONS(coppice::RuleTable)

public:
    explicit RuleDelegate(RuleTable *table)
        : QStyledItemDelegate(table), m_table(table), m_ruler(table->font())
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        int lines = 1;
        if (wraps(index)) {
            int width = m_table->columnWidth(index.column()) - 2 * cellMargin -
                        (m_table->rootIsDecorated() ? m_table->indentation() : 0);
            for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
                width -= m_table->indentation();
            lines = flow(nullptr, option, QRect(0, 0, width, 0), lineAt(index));
        }
        return {1, lines * option.fontMetrics.height() + 2 * linePadding};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const RuleLine &line = lineAt(index);
        const Field field = m_table->sheetModel()->fieldOf(index.column());
        QRect area = option.rect.adjusted(cellMargin, linePadding, -cellMargin, -linePadding);
        painter->save();
        painter->setOpacity(line.state == RuleLine::State::Off ? 0.45 : 1);
        if (wraps(index)) {
            flow(painter, option, area, line);
        } else if (field == Field::Classes) {
            paintClassBar(
                *painter,
                QRectF(area.left(), area.top() + (option.fontMetrics.height() - 8) / 2.0, area.width(), 8),
                line.classWeights);
        } else {
            if (field == Field::Conclusion && line.label) {
                painter->fillRect(area.left(), area.top() + (option.fontMetrics.height() - 9) / 2, 9, 9,
                                  classColour(*line.label));
                area.setLeft(area.left() + 14);
            }
            const bool isQuiet = field == Field::Number ||
                                 (field == Field::Conditions && line.state == RuleLine::State::Default);
            painter->setPen(isQuiet ? mutedText(option.palette) : option.palette.color(QPalette::Text));
            painter->drawText(
                area, index.data(Qt::TextAlignmentRole).toInt(),
                option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, area.width()));
        }
        painter->restore();
    }

private:
    const RuleLine &lineAt(const QModelIndex &index) const
    {
        return m_table->sheetModel()->sheet()->lines[RuleSheetModel::lineOf(index)];
    }

    bool wraps(const QModelIndex &index) const
    {
        return index.column() == 1 && !m_table->sheetModel()->sheet()->isTable &&
               lineAt(index).state != RuleLine::State::Default;
    }

    /// Lays out the conditions, draws them if there is a painter, and returns the lines that they take.
    int flow(QPainter *painter, const QStyleOptionViewItem &option, const QRect &area,
             const RuleLine &line) const
    {
        constexpr int mostLines = 5;
        const QFontMetrics &metrics = option.fontMetrics;
        int lines = 1;
        int x = 0;
        const auto draw = [&](const QString &text, const QColor &colour) {
            if (painter) {
                painter->setPen(colour);
                painter->drawText(area.left() + x,
                                  area.top() + (lines - 1) * metrics.height() + metrics.ascent(), text);
            }
            x += qCeil(m_ruler.widthOf(text));
        };
        const QColor muted = mutedText(option.palette);
        if (line.state == RuleLine::State::Shadowed)
            draw(tr("never wins: "), warningColour(option.palette));
        if (line.state == RuleLine::State::Off)
            draw(tr("off: "), muted);
        static const QString space = " ";
        static const QString conjunction = tr("and ");
        QString joint = line.parent >= 0 ? tr("except if ") : QString();
        if (line.conditions.isEmpty())
            draw(line.parent >= 0 ? tr("except always") : tr("always"), muted);
        for (const QString &condition : line.conditions) {
            if (x > 0 && x + m_ruler.widthOf(joint) + m_ruler.widthOf(condition) >= area.width()) {
                if (lines == mostLines) {
                    draw("…", muted);
                    break;
                }
                ++lines;
                x = 0;
            }
            draw(joint, muted);
            draw(painter ? m_ruler.fitted(condition, area.width() - x) : condition,
                 option.palette.color(QPalette::Text));
            x += qCeil(m_ruler.widthOf(space));
            joint = conjunction;
        }
        return lines;
    }

    RuleTable *m_table;
    mutable TextRuler m_ruler; ///< A view may ask for the height of every line at once.
};

} // namespace

RuleTable::RuleTable(QWidget *parent) : QTreeView(parent), m_model(new RuleSheetModel(this))
{
    named(this, "ruleTable", tr("Rules"));
    setModel(m_model);
    setItemDelegate(new RuleDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setTreePosition(1);
    setIndentation(14);
    setVerticalScrollMode(ScrollPerItem);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setMinimumSectionSize(24);
    header()->setStyleSheet("QHeaderView::section { padding: 2px 5px; }");
    header()->setSortIndicator(0, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(header(), &QHeaderView::sectionResized, this, [this] { scheduleDelayedItemsLayout(); });
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] {
        if (rootIsDecorated())
            expandAll();
        showLine(m_currentLine);
    });
}

void RuleTable::setSheet(std::shared_ptr<const RuleSheet> sheet, bool keepsPlace)
{
    const int place = keepsPlace ? verticalScrollBar()->value() : 0;
    const bool refits = !keepsPlace || !sheet || m_model->sheet() == nullptr ||
                        sheet->conditionNames != m_model->sheet()->conditionNames ||
                        sheet->lines.size() < 200;
    m_currentLine = -1;
    m_ruling = {};
    setRootIsDecorated(
        sheet && std::ranges::any_of(sheet->lines, [](const RuleLine &line) { return line.parent >= 0; }));
    m_model->setSheet(std::move(sheet));
    if (m_model->sortColumn() != header()->sortIndicatorSection())
        header()->setSortIndicator(0, Qt::AscendingOrder);
    if (refits)
        fitColumns();
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(place);
}

void RuleTable::fitColumns()
{
    constexpr int linesMeasured = 200;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const Field field = m_model->fieldOf(column);
        int width = fontMetrics().horizontalAdvance(
                        field == Field::Number
                            ? QString::number(m_model->sheet()->lines.size())
                            : m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()) +
                    14;
        const bool stretches = field == Field::Conditions && !m_model->sheet()->isTable;
        for (int line = 0; line < linesMeasured && !stretches; ++line)
            width = std::max(width, fontMetrics().horizontalAdvance(
                                        m_model->indexOf(line).siblingAtColumn(column).data().toString()) +
                                        (field == Field::Conclusion ? 16 : 2));
        header()->setSectionResizeMode(column, stretches ? QHeaderView::Stretch : QHeaderView::Interactive);
        if (!stretches)
            header()->resizeSection(column, std::min(width, 170) + 2 * cellMargin);
    }
}

void RuleTable::showLine(int line)
{
    const QScopedValueRollback quiet(m_isBeingSet, true);
    m_currentLine = line;
    scrollTo(m_model->indexOf(line));
    setCurrentIndex(m_model->indexOf(line));
    viewport()->update();
}

void RuleTable::markRuling(const Ruling &ruling)
{
    m_ruling = ruling;
    if (!ruling.deciding.empty())
        scrollTo(m_model->indexOf(static_cast<int>(ruling.deciding.front().rule)));
    viewport()->update();
}

void RuleTable::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTreeView::currentChanged(current, previous);
    if (m_isBeingSet || !current.isValid() || RuleSheetModel::lineOf(current) == m_currentLine)
        return;
    m_currentLine = RuleSheetModel::lineOf(current);
    m_ruling = {};
    viewport()->update();
    emit lineChosen(m_currentLine);
}

QColor RuleTable::groundOf(int line) const
{
    const auto has = [line](const std::vector<Firing> &firings) {
        return std::ranges::count(firings, static_cast<RuleIndex>(line), &Firing::rule) > 0;
    };
    const QColor base = palette().color(QPalette::Base);
    if (has(m_ruling.deciding) || has(m_ruling.fired))
        return mixed(base, warningColour(palette()), has(m_ruling.deciding) ? 0.26 : 0.09);
    return mixed(base, palette().color(QPalette::Highlight), line == m_currentLine ? 0.17 : 0);
}

void RuleTable::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const QRect row(0, option.rect.top(), viewport()->width(), option.rect.height());
    painter->fillRect(row, groundOf(RuleSheetModel::lineOf(index)));
    painter->fillRect(row.left(), row.bottom(), row.width(), 1,
                      mixed(palette().color(QPalette::Base), palette().color(QPalette::Text), 0.07));
    // The style would paint the selection over the ground.
    QStyleOptionViewItem clear = option;
    clear.palette.setBrush(QPalette::Highlight, Qt::transparent);
    QTreeView::drawRow(painter, clear, index);
}

void RuleTable::drawBranches(QPainter *painter, const QRect &rect, const QModelIndex &index) const
{
    if (m_model->rowCount(index.siblingAtColumn(0)) > 0)
        themedIcon(isExpanded(index.siblingAtColumn(0)) ? "less" : "more")
            .paint(painter, QRect(rect.right() - 11, rect.top() + linePadding + 2, 12, 12));
}

} // namespace coppice
