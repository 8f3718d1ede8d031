import type { SelectQueryBuilder } from 'typeorm';
import type { Person } from '@app/protocol';

/** Whose rows a list may hold: the viewer's own, also those of sessions that have had an approval, or everyone's. */
export interface Visibility {
  viewer: Person;
  scope: 'own' | 'reviewed' | 'all';
}

/** A condition that holds for the viewer's own rows. */
export function ownedBy<Row extends object>(query: SelectQueryBuilder<Row>, viewer: Person): string {
  query.setParameters({ viewerId: viewer.id, viewerIssuer: viewer.issuer });
  return `(${query.alias}.userId = :viewerId AND ${query.alias}.issuer = :viewerIssuer)`;
}
