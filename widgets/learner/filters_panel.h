#pragma once

#include "core/filters/filter.h"

#include <QWidget>

class QLabel;
class QMenu;
class QVBoxLayout;

namespace coppice {

/// The list of filters, each with its options. It only asks for changes; setFilters shows them.
class FiltersPanel : public QWidget {
    Q_OBJECT

public:
    explicit FiltersPanel(QWidget *parent = nullptr);

    void setFilters(const std::vector<FilterSpec> &filters, const Schema &schema);

    /// Why the filters cannot be applied; empty if they can.
    void showFault(const QString &fault);

    QMenu *addMenu() const { return m_addMenu; }

signals:
    /// `tuned` is the filter whose options changed, or -1 if it was the list.
    void filtersRequested(const std::vector<coppice::FilterSpec> &filters, const QString &change, int tuned);
    void helpOffered(const QString &help);

private:
    void rebuild();
    QWidget *makeEntry(int index);
    void request(const QString &change, int thenOpened,
                 const std::function<void(std::vector<FilterSpec> &)> &edit);

    std::vector<FilterSpec> m_filters;
    QStringList m_columns;
    int m_opened = -1;
    QMenu *m_addMenu;
    QVBoxLayout *m_entries;
    QLabel *m_fault;
};

} // namespace coppice
