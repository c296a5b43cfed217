// Finds an app's main window, its first-run prompts, and the ways in which it may open search and About.

import { ifAnswered, messageOf, Unanswerable } from '../base/fault.js';
import type { Session } from '../session/session.js';
import { isBare, mainOf, refuseError, type View, viewsAtRest, withoutPopups } from './explore.js';
import { dismissPrompts, type Prompt } from './first-run.js';
import { windowSelector } from './inspect.js';
import { routesInMenuBar } from './menu-bar.js';
import { menuButtonsIn, routesUnderButtons } from './menu-buttons.js';
import { routesInPixels } from './pixel-routes.js';
import type { Routes } from './routes.js';

/** A window whose tree says nothing may be a splash screen for this long. */
const splashTime = 12_000;

export interface Survey {
  /** Absent for an app that has only a status item. */
  main?: object;
  hasStatusItem: boolean;
  hasTree: boolean;
  prompts: Prompt[];
  routes: Routes;
  /** Why a cycle may have no route. */
  lack: string;
}

async function findRoutes(session: Session, main: View | undefined): Promise<Pick<Survey, 'routes' | 'lack'>> {
  const hasNoTree = main && isBare(main);
  // A Mac has a menu bar also where the window has no tree.
  let remedy = 'If its toolkit has accessibility, turn that on.';
  const inBar = await routesInMenuBar(session, main).catch((error: unknown) => {
    // An app that is too busy to answer may well have a tree.
    if (!hasNoTree || !(error instanceof Unanswerable)) throw error;
    remedy = error.message.replace(/^.*?tree\. /, '');
    return undefined;
  });
  if (inBar || !main) return { routes: inBar ?? {}, lack: 'No menu has an entry for it.' };
  if (hasNoTree) {
    const { met, name, fix } = session.context.reader.prerequisite();
    const pixels = met
      ? 'and no entry for it was read in its pixels.'
      : `and without ${name.toLowerCase()} its pixels cannot be read. ${fix}`;
    const lack = `The window offers no accessibility tree, ${pixels} ${remedy}`;
    return { routes: met ? await routesInPixels(session, main) : {}, lack };
  }
  const lack =
    menuButtonsIn(main).length > 0
      ? 'No menu has an entry for it.'
      : 'No menu bar or menu button was found in the window. "apprig inspect" lists what it has.';
  return { routes: await routesUnderButtons(session, main), lack };
}

export async function surveyApp(session: Session, dismisses: boolean): Promise<Survey> {
  const { driver } = session.launched.scene;
  // A tip may come a moment after the window, or only once that has the keyboard.
  if ((await viewsAtRest(session, { patience: splashTime, wantsContents: true })).length > 0)
    await ifAnswered(driver.windows.takeFocus());
  const first = await viewsAtRest(session, { stillTime: 1000, patience: 2000 });
  for (const view of withoutPopups(first)) if (view !== mainOf(first)) refuseError(view, 'new', 'The app started with');
  const { prompts, views } = dismisses ? await dismissPrompts(session, first) : { prompts: [], views: first };
  const main = mainOf(views);
  if (main) refuseError(main, 'first', 'The app started with');
  return {
    main: main && windowSelector(main, views, session.workspace.home),
    hasStatusItem: ((await driver.accessibility.statusBar?.items()) ?? []).length > 0,
    hasTree: !main || !isBare(main),
    prompts,
    ...(await findRoutes(session, main).catch((error: unknown) => ({
      routes: {},
      lack: `The menus could not be read. ${messageOf(error)}`,
    }))),
  };
}
