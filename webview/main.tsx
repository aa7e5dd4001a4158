import './styles/base.css';
import { render } from 'preact';
import { App } from './app.tsx';
import './styles/header.css';
import './styles/tokens.css';
import './styles/grid.css';
import './styles/inspector.css';

render(<App />, document.getElementById('app') as HTMLElement);
