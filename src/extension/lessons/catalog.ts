// Lesson discovery and saved progress.
import * as vscode from 'vscode';
import { LESSON_LIMITS, parseLessonHeader } from '../../core/lessons/lesson.ts';
import { describeProgress, type LessonProgress, parseProgress } from '../../core/lessons/progress.ts';
import { UserError } from '../../core/util/errors.ts';
import { formatCount } from '../../core/util/format.ts';
import { getDisplayPath } from '../editor/documents.ts';
import { escapeIcons } from '../messages.ts';

type ExtensionContext = vscode.ExtensionContext;

const PROGRESS_KEY = 'lessons.progress';
const MAX_LESSON_FILE_BYTES = LESSON_LIMITS.maxCharacterCount * 4;

export const isLessonFile = ({ path }: vscode.Uri): boolean => /\.lesson\.md$/i.test(path);
const getCourseDirectory = (context: ExtensionContext) => vscode.Uri.joinPath(context.extensionUri, 'media', 'lessons');

/**
 * Returns the URI string or, for a built-in lesson, the file name: the extension's directory changes with each version.
 */
export function getLessonId(context: ExtensionContext, uri: vscode.Uri): string {
  return uri.toString().replace(`${getCourseDirectory(context)}/`, '');
}

export const getLessonUri = (context: ExtensionContext, id: string): vscode.Uri =>
  id.includes(':') ? vscode.Uri.parse(id) : vscode.Uri.joinPath(getCourseDirectory(context), id);

export async function listCourseLessonIds(context: ExtensionContext): Promise<string[]> {
  return (await vscode.workspace.fs.readDirectory(getCourseDirectory(context))).map(([name]) => name).sort();
}

/** Reads the open document for `uri`, including unsaved changes, or else the file. */
export async function readLessonText(uri: vscode.Uri): Promise<string> {
  const openDocument = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  if (openDocument) return openDocument.getText();
  const { size } = await vscode.workspace.fs.stat(uri);
  if (size > MAX_LESSON_FILE_BYTES)
    throw new UserError(
      'FILE_TOO_LARGE',
      `${getDisplayPath(uri)} is too long (${formatCount(size)} bytes): a lesson can have at most ${formatCount(LESSON_LIMITS.maxCharacterCount)} characters.`,
    );
  return vscode.workspace.decode(await vscode.workspace.fs.readFile(uri), { uri });
}

export const getLessonProgress = (context: ExtensionContext, id: string): LessonProgress | undefined =>
  parseProgress(context.globalState.get(PROGRESS_KEY)).lessons[id];

export function saveProgress(context: ExtensionContext, id: string, progress: LessonProgress): Thenable<void> {
  const savedProgress = parseProgress(context.globalState.get(PROGRESS_KEY));
  return context.globalState.update(PROGRESS_KEY, {
    ...savedProgress,
    lessons: { ...savedProgress.lessons, [id]: progress },
  });
}

type LessonPickItem = vscode.QuickPickItem & { id?: string };

async function createLessonItem(context: ExtensionContext, id: string): Promise<LessonPickItem> {
  const uri = getLessonUri(context, id);
  // An unreadable file is still listed. Its error is shown when it is selected.
  const { title, summary } = parseLessonHeader(await readLessonText(uri).catch(() => ''));
  const progress = getLessonProgress(context, id);
  const description = [id.includes(':') && getDisplayPath(uri), progress && describeProgress(progress)];
  return {
    id,
    label: escapeIcons(title ?? getDisplayPath(uri)),
    description: escapeIcons(description.filter(Boolean).join(' · ')),
    detail: summary && escapeIcons(summary),
    iconPath: new vscode.ThemeIcon(progress?.finished ? 'pass-filled' : 'circle-large-outline'),
  };
}

async function listLessonItems(context: ExtensionContext): Promise<LessonPickItem[]> {
  const lessonUris = await vscode.workspace.findFiles('**/*.[lL][eE][sS][sS][oO][nN].[mM][dD]', '**/node_modules/**');
  const workspaceLessonIds = lessonUris.map(String).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const createSection = async (label: string, ids: string[]): Promise<LessonPickItem[]> => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...(await Promise.all(ids.map((id) => createLessonItem(context, id)))),
  ];
  return [
    ...(await createSection('This workspace', workspaceLessonIds)),
    ...(await createSection('The course', await listCourseLessonIds(context))),
  ];
}

export async function pickLesson(context: ExtensionContext): Promise<string | undefined> {
  const options = { placeHolder: 'Choose a lesson', matchOnDetail: true, ignoreFocusOut: true };
  return (await vscode.window.showQuickPick(listLessonItems(context), options))?.id;
}
