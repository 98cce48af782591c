#include "widgets/common/sheet.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QAbstractTableModel>
#include <QItemSelectionModel>
#include <QModelIndex>
#include <QPalette>
#include <QSignalBlocker>
#include <QVariant>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace coppice {

class SheetModel : public QAbstractTableModel {
public:
    explicit SheetModel(QWidget *view) : QAbstractTableModel(view), m_view(view) {}

    void setLines(std::vector<TextRow> lines)
    {
        constexpr std::size_t linesJudged = 50;
        beginResetModel();
        m_lines = std::move(lines);
        m_holdsFigures.assign(m_lines.empty() ? 0 : m_lines.front().size(), true);
        for (std::size_t line = 1; line < std::min(m_lines.size(), linesJudged); ++line)
            for (std::size_t column = 0; column < m_holdsFigures.size(); ++column)
                m_holdsFigures[column] =
                    m_holdsFigures[column] && column > 0 &&
                    (m_lines[line][column].empty() || startsWithFigure(m_lines[line][column]));
        arrange();
        endResetModel();
    }

    void setMarked(std::set<std::size_t> lines) { m_marked = std::move(lines); }
    std::size_t lineAt(int row) const { return m_order[row]; }
    int rowOf(std::size_t line) const
    {
        return static_cast<int>(std::ranges::find(m_order, line) - m_order.begin());
    }

    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_order.size());
    }
    int columnCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_holdsFigures.size());
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (role == Qt::BackgroundRole && m_marked.contains(lineAt(index.row())))
            return mixed(m_view->palette().color(QPalette::Base),
                         m_view->palette().color(QPalette::Highlight), 0.16);
        return cellData(lineAt(index.row()) + 1, index.column(), role);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && section < columnCount() ? cellData(0, section, role)
                                                                        : QVariant();
    }

    void sort(int column, Qt::SortOrder order) override
    {
        beginResetModel();
        m_sortColumn = column;
        m_sortOrder = order;
        arrange();
        endResetModel();
    }

private:
    static bool startsWithFigure(std::string_view text)
    {
        return std::string_view("0123456789+-?").find(text.front()) != std::string_view::npos ||
               text.starts_with("−") || text.starts_with("–") || text.starts_with("×");
    }

    QVariant cellData(std::size_t line, int column, int role) const
    {
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignVCenter |
                                    (m_holdsFigures[column] ? Qt::AlignRight : Qt::AlignLeft));
        if (role == Qt::ToolTipRole && m_lines[line][column].size() > 12)
            return plainTip(toQt(m_lines[line][column]));
        // Words would otherwise touch the figures to their left.
        const bool followsFigures = column > 0 && m_holdsFigures[column - 1] && !m_holdsFigures[column];
        return role == Qt::DisplayRole ? (followsFigures ? "  " : "") + oneLine(m_lines[line][column])
                                       : QVariant();
    }

    /// Cells without a figure come last either way.
    void arrange()
    {
        m_order.resize(std::max<std::size_t>(m_lines.size(), 1) - 1);
        std::iota(m_order.begin(), m_order.end(), 0);
        if (m_sortColumn < 0 || m_sortColumn >= columnCount())
            return;
        const bool ascends = m_sortOrder == Qt::AscendingOrder;
        std::vector<double> figures(m_order.size(), HUGE_VAL);
        for (std::size_t line = 0; m_holdsFigures[m_sortColumn] && line < figures.size(); ++line)
            if (const std::string &cell = m_lines[line + 1][m_sortColumn];
                std::from_chars(cell.data(), cell.data() + cell.size(), figures[line]).ec == std::errc() &&
                !ascends)
                figures[line] = -figures[line];
        std::ranges::stable_sort(m_order, [&](std::size_t one, std::size_t other) {
            if (m_holdsFigures[m_sortColumn])
                return figures[one] < figures[other];
            return m_lines[(ascends ? one : other) + 1][m_sortColumn] <
                   m_lines[(ascends ? other : one) + 1][m_sortColumn];
        });
    }

    QWidget *m_view;
    std::vector<TextRow> m_lines;
    std::vector<bool> m_holdsFigures;
    std::vector<std::size_t> m_order;
    std::set<std::size_t> m_marked;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

Sheet::Sheet(const QString &objectName, const QString &name, QWidget *parent)
    : QTableView(parent), m_model(new SheetModel(this))
{
    named(this, objectName, name);
    setModel(m_model);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setMinimumSectionSize(20);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    const auto choose = [this](const QModelIndex &index) { emit lineChosen(m_model->lineAt(index.row())); };
    connect(this, &QTableView::clicked, this, choose);
    connect(this, &QTableView::activated, this, choose);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &Sheet::linesSelected);
}

void Sheet::setLines(std::vector<TextRow> lines)
{
    constexpr std::size_t linesMeasured = 40;
    constexpr int widest = 330;
    m_widths.assign(lines.empty() ? 0 : lines.front().size(), 0);
    for (const TextRow &line :
         std::span(lines).first(std::min(lines.size(), m_widths.size() > 50 ? 3 : linesMeasured)))
        for (std::size_t column = 0; column < m_widths.size(); ++column)
            m_widths[column] = std::clamp(fontMetrics().horizontalAdvance(oneLine(line[column])) +
                                              (isSortingEnabled() && &line == lines.data() ? 32 : 20),
                                          m_widths[column], widest);
    const std::vector<std::size_t> selected =
        selectionMode() == ExtendedSelection ? selectedLines() : std::vector<std::size_t>();
    const int scrolled = verticalScrollBar()->value();
    m_model->setLines(std::move(lines));
    const QSignalBlocker quiet(this);
    for (const std::size_t line : selected)
        selectionModel()->select(m_model->index(m_model->rowOf(line), 0),
                                 QItemSelectionModel::Select | QItemSelectionModel::Rows);
    verticalScrollBar()->setValue(scrolled);
    if (m_mostLines > 0)
        setVisible(lineCount() > 0);
    fitColumns();
}

/// The first column gives or takes the room that the others leave.
void Sheet::fitColumns()
{
    constexpr int narrowest = 110;
    int spare = viewport()->width() - std::accumulate(m_widths.begin(), m_widths.end(), 0);
    for (int column = 0; const int width : m_widths) {
        const int fitted = column == 0 ? std::max(width + spare, std::min(width, narrowest)) : width;
        spare -= fitted - width;
        setColumnWidth(column++, fitted);
    }
    if (m_mostLines > 0)
        setFixedHeight(horizontalHeader()->sizeHint().height() +
                       std::min(lineCount(), m_mostLines) * verticalHeader()->defaultSectionSize() +
                       2 * frameWidth() + (spare < 0 ? horizontalScrollBar()->sizeHint().height() : 0));
}

void Sheet::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void Sheet::allowSorting(int column, Qt::SortOrder order)
{
    horizontalHeader()->setSortIndicator(column, order);
    setSortingEnabled(true);
}

void Sheet::setMarkedLines(std::set<std::size_t> lines)
{
    m_model->setMarked(std::move(lines));
    viewport()->update();
}

std::vector<std::size_t> Sheet::selectedLines() const
{
    std::vector<std::size_t> lines;
    for (const QModelIndex &index : selectionModel()->selectedRows())
        lines.push_back(m_model->lineAt(index.row()));
    return lines;
}

int Sheet::lineCount() const
{
    return m_model->rowCount();
}

QString Sheet::textAt(int line, int column) const
{
    return m_model->index(line, column).data().toString();
}

} // namespace coppice
