import type { FileLimits } from '@app/protocol';

/** Longest sides to try, in pixels. The first is more than a model looks at. */
const SIDES = [2560, 1600, 1024];
const QUALITY = 0.85;

/** Some systems give a HEIC photo no type. */
export const isPhoto = ({ type, name }: File): boolean => type.startsWith('image/') || /\.hei[cf]$/i.test(name);

function drawn(picture: ImageBitmap, side: number, type: string): Promise<Blob | null> {
  const scale = Math.min(1, side / Math.max(picture.width, picture.height));
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  if (!context) return Promise.resolve(null);
  // JPEG would make what is transparent black.
  context.fillStyle = '#fff';
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, type, QUALITY));
}

/** Redraws a photo that is too large, or of a type that is not taken. Undefined if this browser cannot make it fit. */
export async function fitPhoto(photo: File, { types, maxSize }: FileLimits): Promise<File | undefined> {
  const type = ['image/jpeg', 'image/webp', 'image/png'].find((one) => types.includes(one));
  // It rejects for a format that this browser cannot read, of which the caller tells the customer.
  const picture = type && (await createImageBitmap(photo).catch(() => undefined));
  if (!type || !picture) return undefined;
  const name = `${photo.name.replace(/\.[^.]*$/, '')}.${type.replace('image/', '').replace('jpeg', 'jpg')}`;
  try {
    for (const side of SIDES) {
      const bytes = await drawn(picture, side, type);
      if (bytes?.type === type && bytes.size <= maxSize) return new File([bytes], name, { type });
    }
    return undefined;
  } finally {
    picture.close();
  }
}
