import { Controller, Param, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { FileService } from '@app/engine';
import type { FileInfo, UploadQuery, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';
import { chunksOf } from '../http/uploads.js';

@Controller()
export class FilesController {
  constructor(private readonly files: FileService) {}

  @Endpoint('POST /v1/sessions/:id/files')
  upload(
    @Caller() user: User,
    @Param('id') id: string,
    @Input() { name }: UploadQuery,
    @Req() request: Request,
  ): Promise<FileInfo> {
    return this.files.upload(user, id, {
      name,
      size: Number(request.get('content-length') ?? 0),
      chunks: chunksOf(request),
    });
  }

  /** A browser saves it, and would run nothing of it if it did open it. */
  @Endpoint('GET /v1/files/:id')
  async download(@Caller() user: User, @Param('id') id: string, @Res() response: Response): Promise<void> {
    const { name, type, bytes } = await this.files.download(user, id);
    response.attachment(name).type(type).set('content-security-policy', "sandbox; default-src 'none'").send(bytes);
  }
}
