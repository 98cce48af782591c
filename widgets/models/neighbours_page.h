#pragma once

#include "core/export/text_table.h"
#include "core/model/model.h"

#include <QString>
#include <QWidget>

class QLabel;

namespace coppice {

class ChartPlot;
class Sheet;

/// Nearest neighbours: one row's neighbours with their distances, and how their number was chosen.
class NeighboursPage : public QWidget {
    Q_OBJECT

public:
    explicit NeighboursPage(QWidget *parent = nullptr);

    void setModel(const Model &model);
    /// The lines are those of neighbourTable.
    void showRow(const QString &name, std::vector<TextRow> lines, std::size_t voters);

private:
    QLabel *m_summary;
    QLabel *m_heading;
    Sheet *m_neighbours;
    ChartPlot *m_errors;
};

} // namespace coppice
