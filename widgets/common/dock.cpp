#include "widgets/common/dock.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QAction>
#include <QBoxLayout>
#include <QToolButton>

namespace coppice {

Dock::Dock(const QString &objectName, const QString &title, QWidget *content, QSize size)
    : QDockWidget(title), m_heading(makeLabel(TextRole::Heading, title, objectName + "Heading")), m_size(size)
{
    setObjectName(objectName);
    setWidget(content);
    setFeatures(DockWidgetClosable | DockWidgetMovable);
    m_heading->setWordWrap(false);
    QToolButton *closer = makeIconButton(objectName + "Close", tr("Close %1").arg(title), "close");
    closer->setFocusPolicy(Qt::NoFocus);
    auto *bar = new QWidget;
    auto *layout = new QHBoxLayout(bar);
    layout->setContentsMargins(10, 4, 4, 3);
    layout->addWidget(m_heading, 1);
    layout->addWidget(closer);
    setTitleBarWidget(bar);
    connect(closer, &QToolButton::clicked, toggleViewAction(), &QAction::trigger);
    connect(toggleViewAction(), &QAction::triggered, this, &Dock::toggledByUser);
}

void Dock::setHeading(const QString &heading)
{
    m_heading->setText(heading);
}

} // namespace coppice
