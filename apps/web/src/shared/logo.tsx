import { MessageCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSite } from './site.js';
import './logo.css';

/** The builder's logo, or a mark in their colour. The title always stands beside it. */
export function Logo(): ReactNode {
  const { logo } = useSite();
  const [broken, setBroken] = useState<string>();
  if (logo && logo !== broken) return <img className="logo" src={logo} alt="" onError={() => setBroken(logo)} />;
  return (
    <span className="logo">
      <MessageCircle />
    </span>
  );
}
