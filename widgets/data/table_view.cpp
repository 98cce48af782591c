#include "widgets/data/table_view.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/data/table_model.h"

#include <QHeaderView>
#include <QPainter>

namespace coppice {
namespace {

constexpr int headerPadding = 6;

/// Paints by itself. QHeaderView asks, for each section that it paints, whether the whole row or column is
/// selected, and that walks a million cells.
class FlatHeader : public QHeaderView {
public:
    FlatHeader(Qt::Orientation orientation, QWidget *parent) : QHeaderView(orientation, parent)
    {
        setSectionsClickable(true);
    }

protected:
    QSize sectionSizeFromContents(int section) const override
    {
        if (orientation() == Qt::Horizontal)
            return {0, 2 * fontMetrics().height() + headerPadding};
        const QString text = model()->headerData(section, Qt::Vertical).toString();
        return {std::max(fontMetrics().horizontalAdvance(text), fontMetrics().horizontalAdvance("000")) +
                    2 * headerPadding + 2,
                0};
    }

    void paintSection(QPainter *painter, const QRect &rect, int section) const override
    {
        const bool isColumn = orientation() == Qt::Horizontal;
        const QModelIndex current = selectionModel()->currentIndex();
        const bool isCurrent = section == (isColumn ? current.column() : current.row());
        painter->fillRect(rect, isCurrent ? mixed(palette().color(QPalette::Window),
                                                  palette().color(QPalette::Highlight), 0.12)
                                          : palette().window());
        painter->fillRect(rect.right(), rect.top(), 1, rect.height(), palette().mid());
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1,
                          isColumn ? palette().mid() : palette().midlight());
        const QRect area = rect.adjusted(headerPadding, 2, -headerPadding, -3);
        const auto draw = [&](int role, int alignment) {
            const QString text = model()->headerData(section, orientation(), role).toString();
            painter->drawText(area, alignment,
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, area.width()));
        };
        painter->setPen(mutedText(palette()));
        painter->setFont(scaledFont(font(), isColumn ? 0.9 : 1));
        if (!isColumn) {
            draw(Qt::DisplayRole, Qt::AlignRight | Qt::AlignVCenter);
            return;
        }
        draw(Qt::AccessibleDescriptionRole, Qt::AlignBottom);
        painter->setPen(palette().color(QPalette::Text));
        painter->setFont(scaledFont(font(), 1, QFont::DemiBold));
        draw(Qt::DisplayRole, Qt::AlignTop);
    }
};

} // namespace

TableView::TableView(TableModel *model, QWidget *parent) : QTableView(parent), m_model(model)
{
    setHorizontalHeader(new FlatHeader(Qt::Horizontal, this));
    setVerticalHeader(new FlatHeader(Qt::Vertical, this));
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setMinimumSectionSize(30);
    setModel(model);
    connect(model, &TableModel::columnsRearranged, this, &TableView::fitColumns);
    setFrameShape(QFrame::NoFrame);
    setWordWrap(false);
    setIconSize({9, 9});
    setCornerButtonEnabled(false);
    setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    setTabKeyNavigation(false);
    setStyleSheet("QTableView { gridline-color: palette(midlight); } QTableView::item { padding: 0 3px; } "
                  "QTableView::item:selected { background: palette(highlight); color: "
                  "palette(highlighted-text); } QTableCornerButton::section { "
                  "background: palette(window); border: none; }");
}

void TableView::fitColumns()
{
    constexpr int mostColumns = 150;
    constexpr int sampleRows = 30;
    const QFontMetrics heading(scaledFont(font(), 1, QFont::DemiBold));
    for (int column = 0; column < std::min(m_model->columnCount(), mostColumns); ++column) {
        // Only the longest text is measured, since measuring is what takes the time.
        QString longest =
            m_model->headerData(column, Qt::Horizontal, Qt::AccessibleDescriptionRole).toString().chopped(1);
        for (int row = 0; row < std::min(m_model->rowCount(), sampleRows); ++row)
            if (const QString text = m_model->index(row, column).data().toString();
                text.size() > longest.size())
                longest = text;
        const int swatch = static_cast<ColumnIndex>(column) == m_model->table().schema().classColumn ? 16 : 0;
        const int name = heading.horizontalAdvance(
            m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        setColumnWidth(column,
                       std::min(std::max(fontMetrics().horizontalAdvance(longest) + swatch + 6, name) +
                                    2 * headerPadding + 3,
                                260));
    }
}

} // namespace coppice
