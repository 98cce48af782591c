#include "widgets/learner/filters_panel.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"
#include "widgets/options/option_form.h"

#include <QMenu>
#include <QToolButton>

namespace coppice {

FiltersPanel::FiltersPanel(QWidget *parent)
    : QWidget(parent),
      m_addMenu(new QMenu(tr("Add a Fi&lter"), this)),
      m_entries(new QVBoxLayout),
      m_fault(makeLabel(TextRole::Heading, {}, "filterFault"))
{
    setObjectName("filtersPanel");
    m_addMenu->setToolTipsVisible(true);
    for (const Filter *filter : allFilters()) {
        QAction *action = m_addMenu->addAction(toQt(filter->title), this, [this, filter] {
            request(tr("Add a Filter"), static_cast<int>(m_filters.size()),
                    [filter](auto &filters) { filters.emplace_back(*filter); });
        });
        action->setObjectName("add" + toQt(filter->declaration.name));
        action->setToolTip(toQt(filter->declaration.summary));
    }
    QToolButton *add = makeIconButton(
        "addFilter",
        tr("Add a filter. Filters never change the table, and are fitted afresh inside each training fold."),
        "plus");
    add->setText(tr("Add"));
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add->setMenu(m_addMenu);
    add->setPopupMode(QToolButton::InstantPopup);

    auto *header = new QHBoxLayout;
    header->addWidget(makeLabel(TextRole::Heading, tr("Filters")), 1);
    header->addWidget(add);
    m_entries->setSpacing(4);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addLayout(header);
    layout->addLayout(m_entries);
    layout->addWidget(m_fault);
    showFault({});
}

void FiltersPanel::setFilters(const std::vector<FilterSpec> &filters, const Schema &schema)
{
    QStringList columns;
    for (const ColumnIndex column : filters.empty() ? std::vector<ColumnIndex>() : schema.predictors())
        columns << toQt(schema[column].name);
    // A form that is being typed in has already told of its own change, and must keep the focus.
    if (filters == m_filters && columns == m_columns)
        return;
    m_filters = filters;
    m_columns = columns;
    rebuild();
}

void FiltersPanel::showFault(const QString &fault)
{
    m_fault->setText(fault);
    m_fault->setVisible(!fault.isEmpty());
}

void FiltersPanel::rebuild()
{
    clearLayout(m_entries);
    for (int index = 0; index < std::ssize(m_filters); ++index)
        m_entries->addWidget(makeEntry(index));
}

void FiltersPanel::request(const QString &change, int thenOpened,
                           const std::function<void(std::vector<FilterSpec> &)> &edit)
{
    std::vector<FilterSpec> filters = m_filters;
    edit(filters);
    m_opened = thenOpened;
    emit filtersRequested(filters, change, -1);
}

QWidget *FiltersPanel::makeEntry(int index)
{
    const FilterSpec &spec = m_filters[index];
    const QString title = toQt(spec.filter().title);
    auto *opener = named(new QToolButton, "filterEntry", title);
    opener->setText(title);
    opener->setToolTip(plainTip(toQt(spec.filter().declaration.summary + "\n" + spec.settings().text())));
    opener->setAutoRaise(true);
    opener->setStyleSheet("font-weight: 600");
    opener->setMinimumWidth(40);
    QToolButton *earlier = makeIconButton("moveFilterUp", tr("Apply this filter earlier"), "up");
    QToolButton *remover = makeIconButton("removeFilter", tr("Remove this filter"), "close");
    connect(opener, &QToolButton::clicked, this, [this, index] {
        m_opened = m_opened == index ? -1 : index;
        rebuild();
    });
    connect(earlier, &QToolButton::clicked, this, [this, index] {
        request(tr("Move a Filter"), -1,
                [index](auto &filters) { std::swap(filters[index], filters[index - 1]); });
    });
    connect(remover, &QToolButton::clicked, this, [this, index] {
        request(tr("Remove a Filter"), -1,
                [index](auto &filters) { filters.erase(filters.begin() + index); });
    });

    auto *card = new QFrame;
    card->setProperty("card", true);
    auto *layout = new QVBoxLayout(card);
    layout->setContentsMargins(2, 1, 2, 1);
    layout->setSpacing(0);
    auto *header = new QHBoxLayout;
    layout->addLayout(header);
    header->addWidget(opener);
    header->addStretch();
    header->addWidget(earlier);
    header->addWidget(remover);
    earlier->setVisible(index > 0);
    if (index != m_opened)
        return card;

    QLabel *summary = makeLabel(TextRole::Muted, toQt(spec.filter().declaration.summary));
    auto *form = new OptionForm(spec.settings(), {m_columns});
    for (QWidget *widget : std::initializer_list<QWidget *>{summary, form}) {
        widget->setContentsMargins(6, 0, 4, 6);
        layout->addWidget(widget);
    }
    connect(form, &OptionForm::helpOffered, this, &FiltersPanel::helpOffered);
    connect(form, &OptionForm::changed, this, [this, index, form] {
        m_filters[index].settings() = form->settings();
        emit filtersRequested(m_filters, tr("Change a Filter"), index);
    });
    return card;
}

} // namespace coppice
