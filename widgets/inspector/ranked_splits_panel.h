#pragma once

#include "core/split/ranking.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTreeView;

namespace coppice {

class CutPlot;
class RankedSplitsModel;

/// Every column's best split for some rows, best first, with the arithmetic of the one that is picked.
class RankedSplitsPanel : public QWidget {
    Q_OBJECT

public:
    /// The list scrolls if it has more than `mostRows`.
    explicit RankedSplitsPanel(int mostRows = 6, QWidget *parent = nullptr);

    /// Offers the measures that suit the class, after `ownChoice` if that is not empty.
    void offerMeasures(const Schema &schema, const QString &ownChoice);

    /// Nothing stands for the own choice.
    std::optional<Measure> measure() const;

    void setRanking(std::shared_ptr<const SplitRanking> ranking, const Schema &schema);

    /// For building by hand: the editor stands below the list and takes the place of the plot, and the list's
    /// columns can be dragged.
    void addEditor(QWidget *editor);
    const RankedSplit *current() const;
    void pickColumn(ColumnIndex column);

signals:
    void currentChanged();

    /// By a double click or Enter.
    void activated();
    void measureChanged();
    void columnClicked(coppice::ColumnIndex column);

protected:
    void changeEvent(QEvent *event) override;

private:
    void showWorking();
    void fitList();

    QComboBox *m_measures;
    QTreeView *m_list;
    RankedSplitsModel *m_model;
    QLabel *m_working;
    CutPlot *m_cuts = nullptr; ///< Made when a ranking first has a curve.
    int m_mostRows;
};

} // namespace coppice
